// Command browser compiles the client in this folder to wasm, and serves a page that
// plays it against footwork serve. Run it inside the module. To publish such a page, copy
// the page folder, client.wasm and wasm_exec.js to any web server.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed page
var page embed.FS

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "where to serve the page")
	flag.Parse()
	site, err := newSite()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("With footwork serve running, open http://%s\n", listener.Addr())
	log.Fatal((&http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}

func newSite() (http.Handler, error) {
	folder, err := os.MkdirTemp("", "footwork")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	built := filepath.Join(folder, "client.wasm")
	build := exec.Command("go", "build", "-o", built, "github.com/footwork-go/footwork/examples/browser/client")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if said, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the client: %w\n%s", err, said)
	}
	wasm, err := os.ReadFile(built)
	if err != nil {
		return nil, err
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	files, err := fs.Sub(page, "page")
	site := http.NewServeMux()
	site.Handle("GET /", http.FileServerFS(files))
	site.Handle("GET /wasm_exec.js", http.FileServer(http.Dir(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm"))))
	site.HandleFunc("GET /client.wasm", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		_, _ = w.Write(wasm) // the browser has gone
	})
	return site, err
}
