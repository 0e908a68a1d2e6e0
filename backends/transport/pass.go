package transport

import (
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"sync"
	"time"
)

const (
	// passLifetime is how long a page has to connect with a pass.
	passLifetime = 10 * time.Second
	maxPasses    = 1024
)

// passes are for pages, which cannot give a connection headers. A page shows its token in a request
// of its own, and gets a pass for the URL. That is spent by the time that anything has logged it.
type passes struct {
	mu     sync.Mutex
	issued []pass // oldest first
}

type pass struct {
	hash    [sha256.Size]byte // so that the time of a search tells nothing
	who     Identity
	expires time.Time
}

// issue replaces a player's earlier pass, so that one player cannot push out the others'.
func (p *passes) issue(who Identity, now time.Time) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.issued = slices.DeleteFunc(p.issued, func(old pass) bool { return now.After(old.expires) || who != Identity{} && old.who == who })
	text := rand.Text()
	p.issued = append(p.issued[max(len(p.issued)+1-maxPasses, 0):], pass{sha256.Sum256([]byte(text)), who, now.Add(passLifetime)})
	return text
}

func (p *passes) spend(text string, now time.Time) (who Identity, valid bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	hash := sha256.Sum256([]byte(text))
	i := slices.IndexFunc(p.issued, func(issued pass) bool { return issued.hash == hash })
	if i < 0 {
		return Identity{}, false
	}
	found := p.issued[i]
	p.issued = slices.Delete(p.issued, i, i+1)
	return found.who, !now.After(found.expires)
}
