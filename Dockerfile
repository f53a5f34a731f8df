FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /quadmud ./cmd/quadmud

# Alpine brings root certificates for rediss://, and a shell for adding admins.
FROM alpine:3
# A new volume takes the owner of its directory. /keys is for servers that share an identity.
RUN adduser -D -H -u 10001 quadmud && install -d -o quadmud -g quadmud -m 0700 /data /keys
COPY --from=build /quadmud /usr/local/bin/quadmud
USER 10001:10001
ENV QUADMUD_DATA=/data QUADMUD_PUBLIC=true
VOLUME /data
EXPOSE 2222 2323 8080
# It finds the port in QUADMUD_HTTP, and cannot see a --http flag.
HEALTHCHECK --interval=5s --timeout=3s CMD ["quadmud", "health"]
ENTRYPOINT ["quadmud"]
CMD ["serve"]
