package wire

// DeployedNodes says which nodes a renaming in a project must take care of.
type DeployedNodes struct {
	// IDs are those of the nodes in the project's deployments, and in those that its team made from the command line,
	// and the names of the node templates in its published versions.
	IDs []string `json:"ids"`
	// Revisions are those that its deployments run, and the one that was published last.
	Revisions []int64 `json:"revisions"`
}
