package transport

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// Refusal is a reason to turn someone away, as logs and metrics name it.
type Refusal string

// The reasons.
const (
	BadToken    Refusal = "token"
	BadHost     Refusal = "host"
	BadOrigin   Refusal = "origin"
	Full        Refusal = "full"
	TooFrequent Refusal = "rate"
)

// Refusals returns every reason.
func Refusals() []Refusal { return []Refusal{BadToken, BadHost, BadOrigin, Full, TooFrequent} }

func (r Refusal) answer() (status int, text string) {
	switch r {
	case BadToken:
		return http.StatusUnauthorized, "the join token is missing or wrong"
	case BadHost:
		return http.StatusMisdirectedRequest, "with no join token, the server answers only as localhost or a loopback address; use one, or give serve a token"
	case BadOrigin:
		return http.StatusForbidden, "pages from this origin may not join; name it with serve's --origin"
	case Full:
		return http.StatusServiceUnavailable, "the server is full"
	default:
		return http.StatusTooManyRequests, "too many are joining at once; try again"
	}
}

const (
	// shortestToken, in characters, is beyond guessing at any rate that a server can answer.
	shortestToken  = 16
	joinsPerSecond = 100
)

// door decides who may come in.
type door struct {
	token   string
	origins []string

	mu    sync.Mutex
	joins *bucket
	free  int // seats
}

func newDoor(o Options) (*door, error) {
	d := &door{token: strings.TrimSpace(o.Token), joins: newBucket(joinsPerSecond, o.MaxClients+joinsPerSecond), free: o.MaxClients}
	if err := checkToken(d.token); err != nil {
		return nil, err
	}
	if d.token != "" && len(d.token) < shortestToken {
		return nil, fmt.Errorf("the join token is short enough to guess; use at least %d random characters", shortestToken)
	}
	for _, text := range o.Origins {
		origin, ok := parseOrigin(text)
		if !ok {
			return nil, fmt.Errorf("%q is not an origin; give the scheme and host of the page, as in https://game.example", text)
		}
		d.origins = append(d.origins, origin.String())
	}
	return d, nil
}

func checkToken(token string) error {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("the join token has a space or a character that is not plain ASCII, which a header cannot carry")
	}
	return nil
}

// parseOrigin gives an origin as browsers write it.
func parseOrigin(text string) (*url.URL, bool) {
	u, err := url.Parse(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "/"))
	if err != nil {
		return nil, false
	}
	usualPort, known := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	u.Host = strings.TrimSuffix(u.Host, usualPort)
	return u, known && u.Host != "" && !strings.Contains(u.Host, "*") && u.String() == u.Scheme+"://"+u.Host
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// answersTo reports whether a request names a host that is allowed. With no token, a page
// could otherwise reach us as its own origin, by pointing its name at loopback.
func (d *door) answersTo(r *http.Request) bool {
	return d.token != "" || isLoopback((&url.URL{Host: r.Host}).Hostname())
}

// trustsPage reports whether a request is from a program, a page on the player's own
// machine, or a page that the options name.
func (d *door) trustsPage(r *http.Request) bool {
	if r.Header.Get("Origin") == "" {
		return true
	}
	origin, ok := parseOrigin(r.Header.Get("Origin"))
	return ok && (isLoopback(origin.Hostname()) || slices.Contains(d.origins, origin.String()))
}

// hasToken also looks in the query, since a page cannot give a connection headers.
func (d *door) hasToken(r *http.Request) bool {
	given := r.URL.Query().Get("token")
	if words := strings.Fields(r.Header.Get("Authorization")); given == "" && len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		given = words[1]
	}
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(d.token)) // hides the length too
	return d.token == "" || subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// seat takes a seat, or says why not.
func (d *door) seat(now time.Time) (refusal Refusal, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.free == 0:
		return Full, false
	case !d.joins.take(now):
		return TooFrequent, false
	}
	d.free--
	return "", true
}

func (d *door) unseat() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.free++
}
