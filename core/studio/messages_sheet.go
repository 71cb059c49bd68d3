package studio

// An Address leads to a part of a file, whether or not that is written yet: the file's path, then keynames as
// TOSCA 2.0 has them, names, and positions in lists.
type Address []string

// SheetRef asks for the sheet at an address, else for that of a node template, else for that of the entry file.
type SheetRef struct {
	Address Address `json:"address,omitempty"`
	Node    string  `json:"node,omitempty"`
}

// Sheet is one page of the inspector: a file, a template, a type, or a definition within one of them.
type Sheet struct {
	// Trail holds the sheets that lead here, and ends with this one.
	Trail []Crumb `json:"trail"`
	// Kind says what it is, such as "input", or gives its type.
	Kind        string `json:"kind"`
	Description string `json:"description,omitempty"`
	// Node is set if it is a node template of the entry file.
	Node string `json:"node,omitempty"`
	// NameAt is where the file declares its name, if the name is the designer's to choose.
	NameAt    *int      `json:"nameAt,omitempty"`
	Removable bool      `json:"removable,omitempty"`
	Problem   *Remark   `json:"problem,omitempty"`
	Sections  []Section `json:"sections"`
}

// Remark is a diagnostic, as it is shown beside what it concerns.
type Remark struct {
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
}

// Crumb names a sheet.
type Crumb struct {
	Title   string  `json:"title"`
	Address Address `json:"address"`
}

// Section is a list of rows under a title.
type Section struct {
	Title string `json:"title"`
	// Rare is set if it is seldom needed, and nothing in it is written.
	Rare    bool    `json:"rare,omitempty"`
	Problem *Remark `json:"problem,omitempty"`
	Rows    []Row   `json:"rows"`
	Adders  []Adder `json:"adders"`
}

// Row is one keyname or entry. It has a Setting, a sheet of its own, or both.
type Row struct {
	Name    string  `json:"name"`
	Address Address `json:"address"`
	Opens   bool    `json:"opens,omitempty"`
	// Summary gives the gist of the sheet that it opens.
	Summary     string `json:"summary,omitempty"`
	Description string `json:"description,omitempty"`
	// Origin is the type or template that it is inherited from.
	Origin  string `json:"origin,omitempty"`
	Written bool   `json:"written,omitempty"`
	// Declared is set if nothing is left of it once it is removed, not even a default.
	Declared bool `json:"declared,omitempty"`
	// Raisable is set if it can change places with the row above.
	Raisable bool `json:"raisable,omitempty"`
	// Spare is set for the empty term by which a value can grow.
	Spare bool `json:"spare,omitempty"`
	// Key is that of a term of a map.
	Key     string   `json:"key,omitempty"`
	Problem *Remark  `json:"problem,omitempty"`
	Setting *Setting `json:"setting,omitempty"`
}

// Setting is a value that a control edits.
type Setting struct {
	Address Address `json:"address"`
	Field   Field   `json:"field"`
	Value   *Draft  `json:"value,omitempty"`
	// Bindable is set if a function may give the value, and Promotable if an input can be made for it.
	Bindable   bool `json:"bindable,omitempty"`
	Promotable bool `json:"promotable,omitempty"`
	// Binding names what the value is read from, if it is just that.
	Binding string `json:"binding,omitempty"`
	// Function names the one that computes the value, whose arguments are then the Terms.
	Function string `json:"function,omitempty"`
	// Terms, if there are any, are the parts of the value. They are edited in its place.
	Terms []Row `json:"terms,omitempty"`
}

// Adder offers to add something, once its fields are filled in.
type Adder struct {
	Label   string  `json:"label"`
	Address Address `json:"address"`
	Fields  []Field `json:"fields"`
	// Opens, followed by the answer to the first field, is the sheet on which to go on.
	Opens Address `json:"opens,omitempty"`
}

// Revision changes the part at an address. With none of its other fields, it removes that part.
type Revision struct {
	Address Address `json:"address"`
	Value   *Draft  `json:"value,omitempty"`
	// Adder is the label of an Adder, whose fields are the items of Value.
	Adder string `json:"adder,omitempty"`
	// Promote makes an input, with the present value as its default, and reads the value from it.
	Promote bool `json:"promote,omitempty"`
	// Raise moves it up by one row.
	Raise bool `json:"raise,omitempty"`
	// Key gives a term of a map its key, with or without a Value.
	Key *string `json:"key,omitempty"`
}

// SourceQuery asks what a setting could be bound to.
type SourceQuery struct {
	Address Address `json:"address"`
	Search  string  `json:"search"`
	// Exchange asks for functions that take the arguments of the present one, and not its result.
	Exchange bool `json:"exchange,omitempty"`
}

// Sources holds the first inputs, properties and attributes that fit a setting and a search, and the functions that do.
type Sources struct {
	Found     []Source `json:"found"`
	More      bool     `json:"more"`
	Functions []Source `json:"functions"`
}

// Source is something that a value can be read from, or computed by.
type Source struct {
	Label       string `json:"label"`
	Kind        string `json:"kind"`
	Description string `json:"description,omitempty"`
	Value       Draft  `json:"value"`
}

// Flowcharts holds the workflows of the service.
type Flowcharts struct {
	Charts []Flowchart `json:"charts"`
	// Adder adds one.
	Adder *Adder `json:"adder,omitempty"`
}

// Flowchart is a workflow as a graph.
type Flowchart struct {
	Name        string      `json:"name"`
	Description string      `json:"description,omitempty"`
	Address     Address     `json:"address"`
	Steps       []FlowStep  `json:"steps"`
	Arrows      []FlowArrow `json:"arrows"`
}

// FlowStep is a step of a Flowchart.
type FlowStep struct {
	Name       string   `json:"name"`
	Address    Address  `json:"address"`
	Target     string   `json:"target"`
	Activities []string `json:"activities"`
	Problem    *Remark  `json:"problem,omitempty"`
}

// FlowArrow leads from a step to one that follows it. Both are positions in Flowchart.Steps.
type FlowArrow struct {
	From      int  `json:"from"`
	To        int  `json:"to"`
	OnFailure bool `json:"onFailure,omitempty"`
}
