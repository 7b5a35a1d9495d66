# shellcheck shell=bash

# Free memory in MiB: the machine's, or what is left of a container's limit if that is less.
free_mib() {
  local free_kib limit used
  free_kib=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo)
  if limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null) && [[ $limit != max ]]; then
    used=$(awk '/^anon / { print $2 }' /sys/fs/cgroup/memory.stat)
    if (((limit - used) / 1024 < free_kib)); then free_kib=$(((limit - used) / 1024)); fi
  fi
  echo $((free_kib / 1024))
}

# As many compilers as there are cores and memory for. The largest takes under 1 GiB.
build_jobs() {
  local jobs=$(($(free_mib) / 1024)) cores
  cores=$(nproc)
  echo $((jobs < 1 ? 1 : jobs > cores ? cores : jobs))
}
