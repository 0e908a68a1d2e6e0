package world

// WithoutSIMD makes a new view work as it does on a CPU without AVX2.
func (v *View) WithoutSIMD() *View {
	v.cache.noSIMD = true
	return v
}
