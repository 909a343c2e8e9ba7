package tree

// Paths lists the files that the Fingerprint covers, sorted.
func (s *Snapshot) Paths() []string {
	paths := make([]string, len(s.files))
	for i := range s.files {
		paths[i] = s.files[i].path
	}
	return paths
}
