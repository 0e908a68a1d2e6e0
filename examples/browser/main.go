// Command browser builds the JavaScript package and serves the three.js sample in the folder page. Run it in a clone,
// with Node installed. To publish such a page, copy what its routes serve to any web server.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "where to serve the page")
	model := flag.String("model", "", "a rigged .glb file, to draw in place of the simple figure")
	flag.Parse()
	if _, err := os.Stat(*model); *model != "" && err != nil {
		log.Fatal(err)
	}
	root, err := build()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%s\n", listener.Addr())
	log.Fatal((&http.Server{Handler: newSite(root, *model), ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}

// build fetches three.js if it is missing, builds the wasm, and returns the clone's folder.
func build() (root string, err error) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/footwork-go/footwork").Output()
	if err != nil {
		return "", errors.New("run this in a clone of Footwork")
	}
	root = strings.TrimSpace(string(folder))
	steps := [][]string{{"ci", "--silent"}, {"run", "--silent", "build"}}
	if _, err := os.Stat(filepath.Join(root, "bindings/js/node_modules/three")); err == nil {
		steps = steps[1:]
	}
	for _, step := range steps {
		npm := exec.Command("npm", step...)
		npm.Dir, npm.Stderr = filepath.Join(root, "bindings/js"), os.Stderr
		if err := npm.Run(); err != nil {
			return "", fmt.Errorf("npm %s, which comes with Node: %w", strings.Join(step, " "), err)
		}
	}
	return root, nil
}

func newSite(root, model string) http.Handler {
	site := http.NewServeMux()
	for route, folder := range map[string]string{
		"/":               "examples/browser/page",
		"/footwork/src/":  "bindings/js/src",
		"/footwork/dist/": "bindings/js/dist",
		"/three/":         "bindings/js/node_modules/three",
	} {
		site.Handle("GET "+route, http.StripPrefix(route, http.FileServer(http.Dir(filepath.Join(root, folder)))))
	}
	site.HandleFunc("GET /model.glb", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Cache-Control", "no-store"); model == "" {
			w.WriteHeader(http.StatusNoContent)
		} else {
			http.ServeFile(w, r, model)
		}
	})
	return site
}
