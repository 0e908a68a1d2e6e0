package world

// Portable makes a new view work as it does on a CPU with no sieve.
func (v *View) Portable() *View {
	v.cache.portable = true
	return v
}
