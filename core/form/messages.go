package form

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
	ControlDate    Control = "date"    // a day, with or without a time
	ControlBytes   Control = "bytes"   // the content of a file, in Base64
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
	// Unit is the one to offer first.
	Unit   string  `json:"unit,omitempty"`
	Entry  *Field  `json:"entry,omitempty"`
	Fields []Field `json:"fields,omitempty"`
	// Others are further choices, of another kind.
	Others *ChoiceGroup `json:"others,omitempty"`
	// Unset says what it means to choose nothing.
	Unset string `json:"unset,omitempty"`
	// Suggestions are texts to pick from. Any other may be typed.
	Suggestions []string `json:"suggestions,omitempty"`
	Folder      string   `json:"folder,omitempty"`
	// Group is the heading under which an input stands.
	Group string `json:"group,omitempty"`
	// Immutable is set if it cannot change once it is deployed.
	Immutable bool    `json:"immutable,omitempty"`
	Multiline bool    `json:"multiline,omitempty"`
	Slider    *Slider `json:"slider,omitempty"`
	// Emptiable is set for a text whose default must be turned down to leave it empty.
	Emptiable bool `json:"emptiable,omitempty"`
}

// Slider gives the ends of a short range of whole numbers.
type Slider struct {
	Min int64 `json:"min"`
	Max int64 `json:"max"`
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
	// Kept is set if Text only stands for a secret that stays on the server.
	Kept bool `json:"kept,omitempty"`
}

// Form is what a template user fills in.
type Form struct {
	Description string `json:"description"`
	// Fields are in the order to show, with those of a group together.
	Fields []Field `json:"fields"`
}

// Answers holds the fields that have been filled in, each keyed by its name.
type Answers struct {
	Values []Draft `json:"values"`
	// Kept names the secret inputs that have a value on the server, which stays unless Values has another.
	Kept []string `json:"kept,omitempty"`
	// Name is that of a new deployment. An Objection to it has no Field.
	Name *string `json:"name,omitempty"`
	// Workflow is set if the answers are for the inputs of one.
	Workflow string `json:"workflow,omitempty"`
}

// Verdict is the result of checking Answers.
type Verdict struct {
	Objections []Objection `json:"objections"`
	// Texts holds the answers in the form that the server and --input take.
	Texts map[string]string `json:"texts"`
	// Understood holds the answers as they were read, such as "2 GB" for "2gb".
	Understood []Draft `json:"understood"`
}

// Objection says in plain words why an input is refused.
type Objection struct {
	Field   string `json:"field"`
	Message string `json:"message"`
	// At leads to the part that is meant: by name in a record, and by the row's index in a list or map.
	At []string `json:"at,omitempty"`
	// Brief is the Message without the name of that part.
	Brief string `json:"brief,omitempty"`
	// Missing is set if something merely has not been filled in yet.
	Missing bool `json:"missing,omitempty"`
	// Readings, if there are any, are what the user may have meant.
	Readings []Reading `json:"readings,omitempty"`
}

// Reading is one answer to a question about what was typed.
type Reading struct {
	Label string `json:"label"`
	// Value takes the place of the whole input.
	Value Draft `json:"value"`
}

// Loaded is what a file of values gives a form.
type Loaded struct {
	Values []Draft `json:"values"`
	// Strays says of each entry that fits no field that it was left out.
	Strays []string `json:"strays"`
}
