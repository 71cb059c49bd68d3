package studio

// CanvasAPI is the part of the API that the canvas, the palette and the preview ask.
type CanvasAPI interface {
	// Palette lists the node types that the entry file can name.
	Palette(None) (Palette, error)
	// Targets says which nodes could fulfil a requirement, and why the others could not.
	Targets(RequirementRef) (Targets, error)
	// Copy writes node templates as YAML for the clipboard.
	Copy(NodeRefs) (Clipping, error)
	// Paste works out the changes that add the node templates in a text.
	Paste(Clipping) (Pasted, error)
	// Preview resolves the service with some inputs.
	Preview(Trial) (Resolution, error)
	// Explain describes one node of a Resolution.
	Explain(TrialNode) (Explanation, error)
	// Explore looks for inputs with which the service does not resolve.
	Explore(None) (Exploration, error)
}

func canvasMethods(api CanvasAPI) methods {
	return methods{
		"Palette": handle(api.Palette),
		"Targets": handle(api.Targets),
		"Copy":    handle(api.Copy),
		"Paste":   handle(api.Paste),
		"Preview": handle(api.Preview),
		"Explain": handle(api.Explain),
		"Explore": handle(api.Explore),
	}
}

// NodeRefs names node templates.
type NodeRefs struct {
	Nodes []string `json:"nodes"`
}

// Clipping is a YAML map of node templates.
type Clipping struct {
	Text string `json:"text"`
}

// Pasted is the result of pasting.
type Pasted struct {
	Changes []Change `json:"changes"`
	// Nodes holds the names that the new node templates got.
	Nodes []string `json:"nodes"`
}
