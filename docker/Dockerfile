ARG BASE=debian:12-slim

FROM ${BASE} AS build
SHELL ["/bin/bash", "-euo", "pipefail", "-c"]
WORKDIR /src
COPY scripts/lib scripts/lib
RUN source scripts/lib/packages.sh && install_missing base server package
COPY . .
RUN source scripts/lib/jobs.sh \
 && cmake --preset release -DCAROM_DESKTOP=OFF \
 && cmake --build --preset release --parallel "$(build_jobs)" \
 && cpack --config build/release/CPackConfig.cmake -B /package

FROM ${BASE}
# The package names the libraries that the programs link, so the image gets those and no others.
COPY --from=build /package/*.deb /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends /tmp/*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin carom \
 && install -d -o carom -g carom /data
USER 10001:10001
ENV CAROM_LISTEN=0.0.0.0:7340 CAROM_DATA=/data
VOLUME /data
EXPOSE 7340
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["carom-server", "--health-check"]
ENTRYPOINT ["carom-server"]
