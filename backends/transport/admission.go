package transport

import (
	"cmp"
	"context"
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

	"golang.org/x/time/rate"
)

// Refusal is a reason to turn someone away, as logs and metrics name it.
type Refusal string

// The reasons.
const (
	RefusedToken  Refusal = "token"
	RefusedHost   Refusal = "host"
	RefusedOrigin Refusal = "origin"
	RefusedFull   Refusal = "full"
	RefusedRate   Refusal = "rate"
)

// Refusals returns every reason.
func Refusals() []Refusal {
	return []Refusal{RefusedToken, RefusedHost, RefusedOrigin, RefusedFull, RefusedRate}
}

func (r Refusal) response() (status int, text string) {
	switch r {
	case RefusedToken:
		return http.StatusUnauthorized, "the join token is missing or wrong"
	case RefusedHost:
		return http.StatusMisdirectedRequest, "with no join token, the server answers only as localhost or a loopback address; use one, or give serve a token"
	case RefusedOrigin:
		return http.StatusForbidden, "pages from this origin may not join; name it with serve's --origin"
	case RefusedFull:
		return http.StatusServiceUnavailable, "the server is full"
	default:
		return http.StatusTooManyRequests, "too many are joining at once; try again"
	}
}

const (
	// minTokenLength, in characters, is beyond guessing at any rate that a server can answer.
	minTokenLength = 16
	joinsPerSecond = 100
)

// admission decides which requests and clients are accepted.
type admission struct {
	token   string
	admit   func(ctx context.Context, ticket string) (player string, err error)
	origins []string
	passes  passes

	mu    sync.Mutex
	joins *rate.Limiter
	free  int // client slots
}

func newAdmission(o Options) (*admission, error) {
	a := &admission{token: strings.TrimSpace(o.Token), admit: o.Admit, joins: rate.NewLimiter(joinsPerSecond, o.MaxClients+joinsPerSecond), free: o.MaxClients}
	if err := checkToken(a.token); err != nil {
		return nil, err
	}
	if a.token != "" && len(a.token) < minTokenLength {
		return nil, fmt.Errorf("the join token is short enough to guess; use at least %d random characters", minTokenLength)
	}
	for _, text := range o.Origins {
		origin, ok := parseOrigin(text)
		if !ok {
			return nil, fmt.Errorf("%q is not an origin; give the scheme and host of the page, as in https://game.example", text)
		}
		a.origins = append(a.origins, origin.String())
	}
	return a, nil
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
	usualPort, known := usualPorts[u.Scheme]
	u.Host = strings.TrimSuffix(u.Host, ":"+usualPort)
	return u, known && u.Host != "" && !strings.Contains(u.Host, "*") && u.String() == u.Scheme+"://"+u.Host
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// isOpen reports whether anyone who can reach the server may join.
func (a *admission) isOpen() bool { return a.token == "" && a.admit == nil }

// allowsHost reports whether a request names a host that is allowed. With no token, a page
// could otherwise reach us as its own origin, by pointing its name at loopback.
func (a *admission) allowsHost(r *http.Request) bool {
	return !a.isOpen() || isLoopback((&url.URL{Host: r.Host}).Hostname())
}

// allowsOrigin reports whether a request is from a program, a page on the player's own
// machine, or a page that the options name.
func (a *admission) allowsOrigin(r *http.Request) bool {
	if r.Header.Get("Origin") == "" {
		return true
	}
	origin, ok := parseOrigin(r.Header.Get("Origin"))
	return ok && (isLoopback(origin.Hostname()) || slices.Contains(a.origins, origin.String()))
}

// Identity says who a client is. If it is zero, the client cannot be known again.
type Identity struct {
	// Player is what [Options.Admit] made of the client's ticket.
	Player string
	// session, for a client with no Player, is the hash of a key that the client has chosen.
	session [sha256.Size]byte
}

const sessionHeader = "Footwork-Session"

func bearer(r *http.Request) string {
	if words := strings.Fields(r.Header.Get("Authorization")); len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		return words[1]
	}
	return ""
}

func (a *admission) hasToken(r *http.Request) bool {
	given := cmp.Or(r.URL.Query().Get("token"), bearer(r))
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(a.token)) // hides the length too
	return a.isOpen() || a.token != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// identify says whose request it is, or that it is nobody's who may join.
func (a *admission) identify(r *http.Request) (who Identity, ok bool) {
	switch pass := r.URL.Query().Get("pass"); {
	case pass != "" && r.URL.Path == "/connect":
		return a.passes.spend(pass, time.Now())
	case r.URL.Path == "/metrics" || a.admit == nil:
		ok = a.hasToken(r)
	default:
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		player, err := a.admit(ctx, bearer(r))
		who.Player, ok = player, err == nil
	}
	if key := r.Header.Get(sessionHeader); who.Player == "" && len(key) >= minTokenLength {
		who.session = sha256.Sum256([]byte(key))
	}
	return who, ok
}

// acquireSlot takes a client slot, or says why not.
func (a *admission) acquireSlot(now time.Time) (why Refusal, ok bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.free == 0:
		return RefusedFull, false
	case !a.joins.AllowN(now, 1):
		return RefusedRate, false
	}
	a.free--
	return "", true
}

func (a *admission) releaseSlot() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.free++
}
