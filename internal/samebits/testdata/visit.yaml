version: 1
actions:
  visit:
    params: {place: [0, 0, 0]}
    do: [{teleport: {position: place}}]
