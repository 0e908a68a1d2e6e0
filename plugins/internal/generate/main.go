// Command generate writes package pb from plugin.proto, with no need of protoc. It is a
// module of its own so that Footwork's users do not depend on a protobuf compiler.
package main

import (
	"bytes"
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

// The file is known by a longer name than it has, since the names of all the protobuf
// files in a program must differ.
const source, name = "../../plugin.proto", "footwork/plugin/v1/plugin.proto"

func main() {
	request, err := compile()
	if err == nil {
		err = errors.Join(generate("protoc-gen-go", request), generate("protoc-gen-go-grpc", request))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compile() ([]byte, error) {
	text, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	compiler := protocompile.Compiler{
		Resolver:       &protocompile.SourceResolver{Accessor: protocompile.SourceAccessorFromMap(map[string]string{name: string(text)})},
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), name)
	if err != nil {
		return nil, err
	}
	return proto.Marshal(&pluginpb.CodeGeneratorRequest{
		FileToGenerate: []string{name},
		ProtoFile:      []*descriptorpb.FileDescriptorProto{protodesc.ToFileDescriptorProto(files[0])},
	})
}

func generate(tool string, request []byte) error {
	cmd := exec.Command("go", "tool", tool)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return err
	}
	var response pluginpb.CodeGeneratorResponse
	if err := proto.Unmarshal(output, &response); err != nil {
		return err
	}
	if response.Error != nil {
		return errors.New(response.GetError())
	}
	for _, file := range response.File {
		err = errors.Join(err, os.WriteFile(filepath.Join("..", "pb", filepath.Base(file.GetName())), []byte(file.GetContent()), 0o644))
	}
	return err
}
