# Takes a match that is ready from the fleet. The answer's status has its address and its ports:
#
#   kubectl create -f examples/agones/allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels: {agones.dev/fleet: footwork}
