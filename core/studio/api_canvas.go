package studio

// CanvasAPI is the part of the API that the canvas and the palette ask.
type CanvasAPI interface {
	// Palette lists the node types that the entry file can name.
	Palette(None) (Palette, error)
	// Targets says which nodes could fulfil a requirement, and why the others could not.
	Targets(RequirementRef) (Targets, error)
}

func canvasMethods(api CanvasAPI) methods {
	return methods{
		"Palette": handle(api.Palette),
		"Targets": handle(api.Targets),
	}
}
