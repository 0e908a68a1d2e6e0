# From the top of the repository, where go build leaves the program:
#
#   CGO_ENABLED=0 GOOS=linux go build ./cmd/footwork
#   docker build -f examples/agones/Dockerfile -t footwork .
#
# To serve your own set and level, copy them in too and name them in fleet.yaml.
FROM scratch
COPY footwork /footwork
USER 65532:65532
EXPOSE 7777/tcp 7777/udp
ENTRYPOINT ["/footwork", "serve", "--listen=:7777", "--json", "--cert=/tls/tls.crt", "--key=/tls/tls.key"]
