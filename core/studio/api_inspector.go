package studio

// InspectorAPI is the part of the API that the inspector and the order form ask.
type InspectorAPI interface {
	// Inspect describes one node template.
	Inspect(NodeRef) (Inspection, error)
	// Edit works out the changes that carry out an intent. They take effect when an Update brings them back.
	Edit(Intent) (Outcome, error)
	// Form describes the inputs of the service.
	Form(None) (Form, error)
	// CheckForm checks what has been typed into the form.
	CheckForm(Answers) (Verdict, error)
}

func inspectorMethods(api InspectorAPI) methods {
	return methods{
		"Inspect":   handle(api.Inspect),
		"Edit":      handle(api.Edit),
		"Form":      handle(api.Form),
		"CheckForm": handle(api.CheckForm),
	}
}
