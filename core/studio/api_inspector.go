package studio

import "libretto/core/form"

// InspectorAPI is the part of the API that the inspector and the order form ask.
type InspectorAPI interface {
	// Inspect describes a part of a file, with all that can be changed in it.
	Inspect(SheetRef) (Sheet, error)
	// Sources lists what a setting could be bound to.
	Sources(SourceQuery) (Sources, error)
	// Flowcharts describes the workflows of the service.
	Flowcharts(None) (Flowcharts, error)
	// Edit works out the changes that carry out an intent. They take effect when an Update brings them back.
	Edit(Intent) (Outcome, error)
	// Form describes the inputs of the service.
	Form(None) (form.Form, error)
	// CheckForm checks what has been typed into the form.
	CheckForm(Answers) (Verdict, error)
	// LoadValues puts a YAML or JSON file of inputs into the form.
	LoadValues(ValuesFile) (form.Loaded, error)
	// SaveValues writes what has been filled in as such a file, without the secrets.
	SaveValues(Saving) (ValuesFile, error)
}

func inspectorMethods(api InspectorAPI) methods {
	return methods{
		"Inspect":    handle(api.Inspect),
		"Sources":    handle(api.Sources),
		"Flowcharts": handle(api.Flowcharts),
		"Edit":       handle(api.Edit),
		"Form":       handle(api.Form),
		"CheckForm":  handle(api.CheckForm),
		"LoadValues": handle(api.LoadValues),
		"SaveValues": handle(api.SaveValues),
	}
}
