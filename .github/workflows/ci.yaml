name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # Chromium needs more than the 64 MB of shared memory that a container gets.
      options: --init --shm-size 1g
    timeout-minutes: 75
    env:
      CCACHE_DIR: /tmp/ccache
      CCACHE_MAXSIZE: 1G
    steps:
      # Without git, the checkout would be no repository, and the linters list their files with it.
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
      - if: github.ref_type == 'tag'
        run: cpack --config build/release/CPackConfig.cmake -B build/packages
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: debs
          path: build/packages/*.deb
          if-no-files-found: error

  windows:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Build the zip and play it under Wine
        run: scripts/test-windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/windows/carom-windows-x64.zip
          if-no-files-found: error

  image:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - name: Build the image and see it become healthy
        run: docker compose --file docker/compose.yaml up --wait --wait-timeout 60
      - name: Push it
        env:
          TOKEN: ${{ github.token }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker tag carom-server "$image"
          docker push "$image"

  release:
    needs: [test, windows, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME"
