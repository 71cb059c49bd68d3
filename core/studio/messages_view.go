package studio

// Canvas is the picture of the service.
type Canvas struct {
	// Version is the entry file's tosca_definitions_version.
	Version string `json:"version"`
	Cards   []Card `json:"cards"`
	Links   []Link `json:"links"`
	// Collections holds the groups, and then the policies.
	Collections []Collection `json:"collections"`
}

// Collection is a group with its members, or a policy with the nodes that it applies to.
type Collection struct {
	Name   string   `json:"name"`
	Type   string   `json:"type"`
	Policy bool     `json:"policy"`
	Cards  []string `json:"cards"`
}

// Category is the broad kind of a node type, which decides its icon and colour.
type Category string

// The categories.
const (
	CategoryCompute   Category = "compute"
	CategoryContainer Category = "container"
	CategoryDatabase  Category = "database"
	CategoryFile      Category = "file"
	CategoryNetwork   Category = "network"
	CategorySecurity  Category = "security"
	CategorySoftware  Category = "software"
	CategoryStorage   Category = "storage"
	CategoryWeb       Category = "web"
	CategoryOther     Category = "other"
)

// Card is a node template on the canvas, or a node of a resolved graph.
type Card struct {
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	Category Category `json:"category"`
	// Icon, if it is one that the studio has, replaces the category's.
	Icon string `json:"icon,omitempty"`
	// Label, if it is set, is shown in place of the name.
	Label string `json:"label,omitempty"`
	// Template is the entry file's node template that a resolved node comes from.
	Template string `json:"template,omitempty"`
	// Host is the card that it is drawn in. Hosts form no circle.
	Host string `json:"host,omitempty"`
	// Count is its count, or "n" if that depends on the inputs. It is empty if it has none.
	Count string `json:"count,omitempty"`
	// Directives are those other than create.
	Directives []string `json:"directives,omitempty"`
	// Opens is set if another service may stand in for it, which a Trial can show.
	Opens bool   `json:"opens,omitempty"`
	Ports []Port `json:"ports"`
}

// PortState says how a requirement stands.
type PortState string

// The states of a requirement.
const (
	PortOpen  PortState = "open"  // it has no target, and needs none
	PortMet   PortState = "met"   // it has a target
	PortUnmet PortState = "unmet" // it needs a target, and has none
	// PortDeferred gets its target at deployment: from the inventory, from an outer service, or as inputs decide.
	PortDeferred PortState = "deferred"
)

// Port is a requirement of a Card.
type Port struct {
	Name  string    `json:"name"`
	State PortState `json:"state"`
	// Wants is the capability that a target must have.
	Wants string `json:"wants"`
	// Hosting is set if its target is the node's host.
	Hosting bool `json:"hosting,omitempty"`
}

// Link is a relationship on the canvas.
type Link struct {
	ID          string `json:"id"`
	Source      string `json:"source"`
	Requirement string `json:"requirement"`
	Target      string `json:"target"`
	Type        string `json:"type"`
	// Matched is set if the text does not name the target, but the resolver chose it.
	Matched bool `json:"matched"`
	// Hosting is set if the source runs on the target.
	Hosting bool `json:"hosting,omitempty"`
}

// Palette holds the node types that can be added.
type Palette struct {
	Sections []PaletteSection `json:"sections"`
}

// PaletteSection holds the node types of one profile or file.
type PaletteSection struct {
	Title string        `json:"title"`
	Types []PaletteType `json:"types"`
}

// PaletteType is a node type.
type PaletteType struct {
	// Name is the type as the entry file must write it, and Label the short form of that.
	Name        string   `json:"name"`
	Label       string   `json:"label"`
	Description string   `json:"description"`
	Category    Category `json:"category"`
	Icon        string   `json:"icon,omitempty"`
}

// Targets has an entry for every node template but the requirement's own.
type Targets struct {
	Candidates []Candidate `json:"candidates"`
}

// Candidate is a node that might fulfil a requirement.
type Candidate struct {
	Node string `json:"node"`
	// Refusal says why it cannot. It is empty if it can.
	Refusal string `json:"refusal,omitempty"`
}
