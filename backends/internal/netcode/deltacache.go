package netcode

import "github.com/footwork-go/footwork/internal/wire"

// deltaCache holds the proxy states that have been encoded for one net frame. Clients that stand
// together and have acknowledged the same snapshot need the same bytes.
type deltaCache struct {
	netFrame int64
	encoded  wire.Writer
	spans    map[[2]*ProxyState][2]int // by proxy state and base
}

func (d *deltaCache) encode(netFrame int64, proxy, base *ProxyState) []byte {
	if d.spans == nil {
		d.spans = map[[2]*ProxyState][2]int{}
	}
	if d.netFrame != netFrame {
		d.netFrame = netFrame
		d.encoded.Reset()
		clear(d.spans)
	}
	key := [2]*ProxyState{proxy, base}
	span, known := d.spans[key]
	if !known {
		span[0] = len(d.encoded.Bytes)
		proxy.write(&d.encoded, base)
		span[1] = len(d.encoded.Bytes)
		d.spans[key] = span
	}
	return d.encoded.Bytes[span[0]:span[1]]
}
