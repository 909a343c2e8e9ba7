package spec

// Files lists the slash paths, from root, of the files below [Folder] that are not hidden.
func Files(root string) ([]string, error) { return walk(root, Folder, nil) }
