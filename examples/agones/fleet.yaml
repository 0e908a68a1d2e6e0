# A fleet of matches for Agones. It needs the image of the Dockerfile beside it, and a token:
#
#   kubectl create secret generic footwork --from-literal=token="$(openssl rand -hex 16)"
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: footwork
spec:
  replicas: 2
  template:
    spec:
      ports:
        # Clients expect WebSocket and WebTransport on one port number.
        - {name: game, portPolicy: Dynamic, containerPort: 7777, protocol: TCPUDP}
      health: {initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 3}
      template:
        spec:
          containers:
            - name: footwork
              image: footwork # as you have named and pushed it
              args: [parkour, --level=course, --max-clients=100]
              env:
                - name: FOOTWORK_TOKEN
                  valueFrom:
                    secretKeyRef: {name: footwork, key: token}
              resources:
                requests: {cpu: "1", memory: 256Mi}
