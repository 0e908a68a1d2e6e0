package plugins

import (
	"slices"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

// codec writes ordinary protobuf. Unlike gRPC's own, it does not clear a megabyte for every
// round, and it decodes into the slices that a message already has.
type codec struct{ buffers bridge.Pool[[]byte] }

func (*codec) Name() string { return "proto" }

func (c *codec) Marshal(message any) (mem.BufferSlice, error) {
	size := proto.Size(message.(proto.Message))
	if mem.IsBelowBufferPoolingThreshold(size) {
		data, err := proto.Marshal(message.(proto.Message))
		return mem.BufferSlice{mem.SliceBuffer(data)}, err
	}
	buffer := c.Get(size)
	_, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend((*buffer)[:0], message.(proto.Message))
	return mem.BufferSlice{mem.NewBuffer(buffer, c)}, err
}

func (c *codec) Unmarshal(data mem.BufferSlice, message any) error {
	buffer := c.Get(data.Len())
	defer c.Put(buffer)
	data.CopyTo(*buffer)
	return proto.UnmarshalOptions{Merge: true}.Unmarshal(*buffer, message.(proto.Message))
}

// Get and Put make a codec the pool to which gRPC returns what it has sent.
func (c *codec) Get(length int) *[]byte {
	buffer := c.buffers.Get()
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return buffer
}

func (c *codec) Put(buffer *[]byte) { c.buffers.Put(buffer) }
