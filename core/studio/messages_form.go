package studio

// Control is the kind of widget that edits a Field.
type Control string

// The controls.
const (
	ControlText    Control = "text"
	ControlSecret  Control = "secret"
	ControlNumber  Control = "number"
	ControlBoolean Control = "boolean"
	ControlChoice  Control = "choice"
	ControlScalar  Control = "scalar"  // a number and one of Field.Units
	ControlList    Control = "list"    // any number of Field.Entry
	ControlMap     Control = "map"     // any number of Field.Entry, each with a key
	ControlRecord  Control = "record"  // each of Field.Fields, keyed by its name
	ControlFile    Control = "file"    // the path of a file from Field.Folder, which can be uploaded
	ControlClauses Control = "clauses" // any number of rows, each with Field.Fields
	ControlYAML    Control = "yaml"    // anything, written as YAML
)

// Field describes an input, a property, or a part of either.
type Field struct {
	Name        string  `json:"name"`
	Label       string  `json:"label"`
	Description string  `json:"description,omitempty"`
	Type        string  `json:"type"`
	Control     Control `json:"control"`
	// Required is set if a value must be given: the field is mandatory and has no default.
	Required bool   `json:"required"`
	Default  *Draft `json:"default,omitempty"`
	// Rules are its validation clauses in plain words.
	Rules   []string `json:"rules,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Units   []string `json:"units,omitempty"`
	Entry   *Field   `json:"entry,omitempty"`
	Fields  []Field  `json:"fields,omitempty"`
	// Others are further choices, of another kind.
	Others *ChoiceGroup `json:"others,omitempty"`
	// Unset says what it means to choose nothing.
	Unset string `json:"unset,omitempty"`
	// Suggestions are texts to pick from. Any other may be typed.
	Suggestions []string `json:"suggestions,omitempty"`
	Folder      string   `json:"folder,omitempty"`
}

// ChoiceGroup holds choices under a label.
type ChoiceGroup struct {
	Label   string   `json:"label"`
	Choices []string `json:"choices,omitempty"`
}

// Draft is a value as controls hold it: text at the leaves, read according to the Field that it belongs to.
type Draft struct {
	// Key is set in an item of a map or record.
	Key   string  `json:"key,omitempty"`
	Text  string  `json:"text,omitempty"`
	Items []Draft `json:"items,omitempty"`
	// YAML is set if Text is YAML that the control cannot show, such as a function call.
	YAML bool `json:"yaml,omitempty"`
}

// Form is what a template user fills in.
type Form struct {
	Description string  `json:"description"`
	Fields      []Field `json:"fields"`
}

// Answers holds the fields that have been filled in, each keyed by its name.
type Answers struct {
	Values []Draft `json:"values"`
	// Name is that of a new deployment. An Objection to it has no Field.
	Name *string `json:"name,omitempty"`
}

// Verdict is the result of checking Answers.
type Verdict struct {
	Objections []Objection `json:"objections"`
	// Texts holds the answers in the form that the server and --input take.
	Texts map[string]string `json:"texts"`
}

// Objection says in plain words why an input is refused.
type Objection struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}
