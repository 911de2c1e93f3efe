# The image holds the tarball's files, so run scripts/package first:
#   scripts/package && docker build --tag rdmawatch .
FROM debian:12-slim AS tarball
ARG TARGETARCH
ADD target/dist/rdmawatch-*-linux-${TARGETARCH}.tar.gz /unpacked/

FROM debian:12-slim
RUN apt-get update && apt-get install --yes --no-install-recommends libibumad3 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 9315 --user-group --no-create-home --home-dir /var/lib/rdmawatch --shell /usr/sbin/nologin rdmawatch \
    && install -d -o 9315 -g 9315 /var/lib/rdmawatch
# COPY keeps the files' times, which the start-up cache depends on.
COPY --from=tarball /unpacked/rdmawatch-*/ /usr/

# Left alone, the JVM would keep its heap to a quarter of the container's memory limit.
ENV RDMAWATCH_JAVA_OPTS=-XX:MaxRAMPercentage=60
ENV LANG=C.UTF-8
USER 9315:9315
VOLUME /var/lib/rdmawatch
EXPOSE 9315
ENTRYPOINT ["/usr/bin/rdmawatch"]
CMD ["serve"]
