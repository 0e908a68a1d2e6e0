package source

// Graft copies in the file that a link leads to in another store, and returns the link
// that leads to it here. Its name can be taken for no file of this store's own.
func (s *Store) Graft(from *Store, link Link) Link {
	name := "bundled:" + from.links[link]
	grafted := Link{Ref: name}
	s.links[grafted], s.data[name] = name, from.data[from.links[link]]
	return grafted
}
