package namer

// nameMovedConstants calls each one's function after it, as in InstalledLimitMax.
func (n *namer) nameMovedConstants() {
	if versions := n.API.Package.Versions; versions != nil {
		for _, moved := range versions.Moved {
			moved.Name = n.scope.Take("Installed" + moved.Oldest.Name)
		}
	}
}
