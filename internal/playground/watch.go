package playground

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/footwork-go/footwork/defs"
)

// settleTime is how long files must be left alone before they are read, since an editor
// saves in several steps.
const settleTime = 30 * time.Millisecond

// folderPeriod is how often it is checked that the folders are still the same ones.
const folderPeriod = 250 * time.Millisecond

// assets is the latest of each file that loaded, and what is wrong with any that did not.
type assets struct {
	set, versus *defs.Design
	level       *defs.Level
	scene       *scene
	problem     error
}

// source is one thing that is loaded from files.
type source struct {
	load  func() (defs.Origin, error)
	files []string // absolute
	stale bool
	err   error
}

// watcher loads the sets and the level again when their files change.
type watcher struct {
	*fsnotify.Watcher
	sources []*source
	loaded  assets
	folders map[string]os.FileInfo // as they were when their watches began
	lost    map[string]bool        // folders that have been removed since
}

func watch(options Options) (*watcher, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("files cannot be watched for changes: %w", err)
	}
	w := &watcher{Watcher: notifier, folders: map[string]os.FileInfo{}, lost: map[string]bool{}}
	design := func(name string, into **defs.Design) *source {
		return &source{stale: true, load: func() (defs.Origin, error) {
			loaded, err := options.Loader.LoadDesign(name)
			if err != nil {
				return defs.Origin{}, err
			}
			*into = loaded
			return loaded.Origin, nil
		}}
	}
	level := &source{stale: true, load: func() (defs.Origin, error) {
		loaded, err := options.Loader.LoadLevel(options.Level)
		if err != nil {
			return defs.Origin{}, err
		}
		w.loaded.level, w.loaded.scene = loaded, newScene(loaded)
		return loaded.Origin, nil
	}}
	w.sources = []*source{design(options.Versus, &w.loaded.versus)}
	if options.Connect == "" {
		w.sources = append(w.sources, design(options.Set, &w.loaded.set), level)
	}
	if w.reload(); w.loaded.problem != nil {
		return nil, errors.Join(w.loaded.problem, w.Close())
	}
	return w, nil
}

// run sends the assets whenever they have been loaded again.
func (w *watcher) run(ctx context.Context, changes chan<- assets) {
	var settled <-chan time.Time
	var out chan<- assets // nil while there is nothing to send
	folderCheck := time.NewTicker(folderPeriod)
	defer folderCheck.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-folderCheck.C:
			if w.checkFolders() {
				settled = time.After(settleTime)
			}
		case e := <-w.Events:
			if w.folders[e.Name] != nil && e.Has(fsnotify.Remove|fsnotify.Rename) {
				w.lost[e.Name] = true
			}
			if e.Op != fsnotify.Chmod && w.mark(func(s *source) bool { return slices.Contains(s.files, e.Name) }) {
				settled = time.After(settleTime)
			}
		case <-w.Errors: //nolint:errcheck // whatever it says, changes may have been missed
			w.mark(func(s *source) bool { return len(s.files) > 0 })
			settled = time.After(settleTime)
		case <-settled:
			w.reload()
			out = changes
		case out <- w.loaded:
			out = nil
		}
	}
}

func (w *watcher) mark(changed func(*source) bool) (found bool) {
	for _, s := range w.sources {
		if changed(s) {
			s.stale, found = true, true
		}
	}
	return found
}

func (w *watcher) reload() {
	var problems []error
	for _, s := range w.sources {
		if s.stale {
			w.refresh(s)
		}
		// The two sets may share a broken file.
		if s.err != nil && !slices.ContainsFunc(problems, func(told error) bool { return told.Error() == s.err.Error() }) {
			problems = append(problems, s.err)
		}
	}
	w.loaded.problem = errors.Join(problems...)
}

func (w *watcher) refresh(s *source) {
	for _, file := range s.files {
		w.watchFile(s, file) // before they are read, so that nothing written in between is missed
	}
	origin, err := s.load()
	s.stale, s.err = false, err
	if broken, ok := errors.AsType[*defs.Error](err); ok {
		origin.Files = broken.Files // besides those that it had, which it may no longer reach
	} else if err == nil {
		s.files = nil
	}
	for _, file := range origin.Files {
		file, _ = filepath.Abs(file) // it fails only with no working folder, and then so did the load
		w.watchFile(s, file)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			w.watchFile(s, target)
		}
	}
}

// watchFile watches a file's folder, since many editors save by putting a new file in its place.
func (w *watcher) watchFile(s *source, file string) {
	if !slices.Contains(s.files, file) {
		s.files = append(s.files, file)
	}
	folder := filepath.Dir(file)
	w.folders[folder], _ = os.Stat(folder) // nil stands for one that is missing
	if err := w.Add(folder); err != nil && s.err == nil {
		s.err = fmt.Errorf("%s: cannot be watched for changes: %w", file, err)
	}
}

// checkFolders marks what is in a folder that has been removed or made again, as a checkout may do, since its watch has gone with it.
func (w *watcher) checkFolders() (found bool) {
	for folder, was := range w.folders {
		now, _ := os.Stat(folder) // nil stands for one that is missing
		if now == nil && was == nil || now != nil && was != nil && os.SameFile(now, was) && !w.lost[folder] {
			continue
		}
		_ = w.Remove(folder) // it may have gone by itself
		delete(w.folders, folder)
		delete(w.lost, folder)
		found = w.mark(func(s *source) bool {
			return slices.ContainsFunc(s.files, func(file string) bool { return filepath.Dir(file) == folder })
		}) || found
	}
	return found
}
