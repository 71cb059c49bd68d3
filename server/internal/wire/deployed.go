package wire

// DeployedNodes says which nodes a renaming in a project must take care of.
type DeployedNodes struct {
	// IDs are those of the nodes in the project's deployments, and in those that its team made from the command line.
	IDs []string `json:"ids"`
	// Revisions are those that are deployed, or on their way.
	Revisions []int64 `json:"revisions"`
}
