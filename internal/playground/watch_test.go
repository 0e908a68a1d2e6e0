package playground

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// watching returns a function that waits until the files load as a test wants.
func watching(t testing.TB, options Options) func(what string, wanted func(assets) bool) {
	t.Helper()
	w, err := watch(options)
	must(t, err)
	changes := make(chan assets)
	var running sync.WaitGroup
	running.Go(func() { w.run(t.Context(), changes) })
	t.Cleanup(func() {
		running.Wait()
		must(t, w.Close())
	})
	return func(what string, wanted func(assets) bool) {
		t.Helper()
		for giveUp := time.After(time.Minute); ; {
			select {
			case c := <-changes:
				if wanted(c) {
					return
				}
			case <-giveUp:
				t.Fatalf("%s was never noticed", what)
			}
		}
	}
}

func jumps(speed float64) func(assets) bool {
	return func(c assets) bool { return c.problem == nil && c.set.Set.Settings().JumpZVelocity == speed }
}

func TestFilesAreFollowedHoweverTheyAreSaved(t *testing.T) {
	options := hero(t, "extends: cmc")
	dir := filepath.Dir(options.Set)
	await := watching(t, options)

	write(t, options.Set, "extends: cmc\nsettings: {jump_z_velocity: 1}")
	await("a write", jumps(1))
	must(t, os.Rename(write(t, options.Set+".tmp", "extends: cmc\r\nsettings: {jump_z_velocity: 2}\r\n"), options.Set))
	await("a file put in its place", jumps(2))

	must(t, os.Remove(options.Set))
	await("a removal", func(c assets) bool { return c.problem != nil && c.set.Set.Settings().JumpZVelocity == 2 })
	must(t, os.Mkdir(filepath.Join(dir, "parts"), 0o750))
	write(t, options.Set, "extends: [cmc, parts/legs.yaml]")
	await("a missing part", func(c assets) bool { return c.problem != nil && strings.Contains(c.problem.Error(), "legs.yaml") })
	write(t, filepath.Join(dir, "parts", "legs.yaml"), "settings: {jump_z_velocity: 3}")
	await("the part", jumps(3))
}

func TestAFolderThatIsMadeAgainIsFollowed(t *testing.T) {
	top := filepath.Join(t.TempDir(), "game")
	options := Options{Set: filepath.Join(top, "movement", "hero.yaml"), Versus: "cmc", Level: "course"}
	speed := 100.0
	save := func() {
		speed++
		must(t, os.MkdirAll(filepath.Dir(options.Set), 0o750))
		write(t, options.Set, fmt.Sprintf("extends: cmc\nsettings: {jump_z_velocity: %g}", speed))
	}
	save()
	await := watching(t, options)
	for _, remove := range []func(){
		func() { must(t, os.RemoveAll(filepath.Dir(options.Set))) },
		func() { must(t, os.Rename(top, top+".old")) },
		func() {
			must(t, os.RemoveAll(top))
			await("the removal", func(c assets) bool { return c.problem != nil })
		},
	} {
		remove()
		save()
		await("the new folder", jumps(speed))
		save()
		await("an edit in the new folder", jumps(speed))
	}
}

func TestAFileBehindALinkIsFollowed(t *testing.T) {
	options := hero(t, "extends: cmc")
	target := options.Set
	options.Set = filepath.Join(t.TempDir(), "link.yaml")
	if err := os.Symlink(target, options.Set); err != nil {
		t.Skip(err)
	}
	await := watching(t, options)
	write(t, target, "extends: cmc\nsettings: {jump_z_velocity: 1}")
	await("a write", jumps(1))
}

// BenchmarkEdit times from saving a set to its being loaded. It plays from the next tick.
func BenchmarkEdit(b *testing.B) {
	options := hero(b, "extends: parkour")
	await := watching(b, options)
	for speed := 1.0; b.Loop(); speed++ {
		write(b, options.Set, fmt.Sprintf("extends: parkour\nsettings: {jump_z_velocity: %g}", speed))
		await("a write", jumps(speed))
	}
}
