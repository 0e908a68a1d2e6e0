# A fleet of matches for Agones. It needs the image of the Dockerfile beside it, a token, and a
# certificate for the names by which players reach the nodes:
#
#   kubectl create secret generic footwork --from-literal=token="$(openssl rand -hex 16)"
#   kubectl create secret tls footwork-tls --cert=chain.pem --key=key.pem
#
# Open the range of game ports (7000 to 8000, unless it has been changed) to the nodes for TCP as well as UDP.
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
          volumes:
            - {name: tls, secret: {secretName: footwork-tls}}
          containers:
            - name: footwork
              image: footwork # as you have named and pushed it
              args: [parkour, --level=course, --max-clients=100]
              env:
                - name: FOOTWORK_TOKEN
                  valueFrom:
                    secretKeyRef: {name: footwork, key: token}
              volumeMounts:
                - {name: tls, mountPath: /tls, readOnly: true}
              resources:
                requests: {cpu: "1", memory: 256Mi}
