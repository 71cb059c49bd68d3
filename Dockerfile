# The Go and Node images must be of the same Debian release as the base, for the binary links to its C library.
ARG GO_IMAGE=golang:1.26-bookworm
ARG NODE_IMAGE=node:22-bookworm-slim
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${NODE_IMAGE} AS node

FROM ${GO_IMAGE} AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -sf ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY web/package.json web/package-lock.json web/
RUN npm --prefix web ci --no-audit --no-fund
COPY . .
ARG VERSION=dev
RUN touch web/node_modules/.package-lock.json && BROTLI_QUALITY=11 make build VERSION="$VERSION" && .ci/licenses >THIRD-PARTY-LICENSES

FROM ${BASE_IMAGE}
# Projects are imported from repositories with git. tini reaps the processes that scripts leave behind.
RUN apt-get update && apt-get install -y --no-install-recommends git tini && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data libretto \
    && install -d -m 700 -o libretto -g libretto /data
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /src/bin/libretto /usr/local/bin/libretto
COPY --from=build /src/LICENSE /src/THIRD-PARTY-LICENSES /usr/share/doc/libretto/
USER 10001:10001
ENV LIBRETTO_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["tini", "--", "libretto"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
