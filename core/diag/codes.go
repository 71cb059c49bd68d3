package diag

// A Code is a kind of diagnostic. Its name is stable, and docs/diagnostics.md is made from this file.
type Code struct {
	Name    string
	Level   Level
	Summary string
}

// Level says how a code counts.
type Level uint8

// The levels.
const (
	Invalid   Level = iota // an error
	Tolerated              // a deviation from the standard: a warning, and an error when checking strictly
	Advisory               // a warning, unless the work at hand cannot go on
)

// Codes lists every code, in the order of the docs.
var Codes []*Code

func define(name string, level Level, summary string) *Code {
	code := &Code{name, level, summary}
	Codes = append(Codes, code)
	return code
}

// Reading a file.
var (
	Encoding      = define("encoding", Invalid, "The file is not UTF-8, or UTF-16 with a byte order mark, or it holds a control character.")
	YAMLSyntax    = define("yaml-syntax", Invalid, "The text is not YAML. The entries around the mistake are still checked.")
	BadAlias      = define("bad-alias", Invalid, "An alias names no earlier anchor, contains itself, or merges something that is not a map.")
	DuplicateKey  = define("duplicate-key", Invalid, "A map has the same key twice.")
	LimitExceeded = define("limit-exceeded", Invalid, "The input is past one of the stated limits.")
	CommandFailed = define("command-failed", Invalid, "A command failed for a reason that lies in no TOSCA file, such as a damaged archive.")
)

// The grammar.
var (
	UnknownVersion      = define("unknown-version", Invalid, "`tosca_definitions_version` is missing or names no known version.")
	UnknownKeyname      = define("unknown-keyname", Invalid, "The keyname means nothing in this place.")
	MissingKeyname      = define("missing-keyname", Invalid, "A mandatory keyname is missing.")
	ConflictingKeynames = define("conflicting-keynames", Invalid, "Two keynames exclude each other, or one is not allowed here.")
	WrongShape          = define("wrong-shape", Invalid, "A keyname has the wrong kind of YAML, such as a list where a map belongs.")
	DuplicateName       = define("duplicate-name", Invalid, "Two definitions in a list have the same name, or two nodes could get the same id.")
)

// Imports.
var (
	ImportFailed   = define("import-failed", Invalid, "An imported file, archive, URL or profile cannot be read.")
	DigestMismatch = define("digest-mismatch", Invalid, "An import does not have the digest that it is pinned to.")
	AmbiguousName  = define("ambiguous-name", Invalid, "Two imports define the name differently. Give one of them a `namespace`.")
)

// Types.
var (
	UnknownType       = define("unknown-type", Invalid, "No type of this kind has the name.")
	InheritanceCycle  = define("inheritance-cycle", Invalid, "A type derives from itself.")
	InvalidDefinition = define("invalid-definition", Invalid, "A definition breaks a rule of its kind.")
	InvalidRefinement = define("invalid-refinement", Invalid, "A derived type widens or contradicts what it inherits.")
	FixedValue        = define("fixed-value", Invalid, "A value or mapping that a type has fixed is given again.")
)

// Values and functions.
var (
	UnknownName      = define("unknown-name", Invalid, "Nothing has this name: a property, input, template, operation or the like.")
	TypeMismatch     = define("type-mismatch", Invalid, "A value is not of the declared type.")
	ValidationFailed = define("validation-failed", Invalid, "A value breaks a validation clause or a constraint.")
	MissingValue     = define("missing-value", Invalid, "A required property or input has no value and no default.")
	InvalidCall      = define("invalid-call", Invalid, "A function has the wrong arguments, or stands where it means nothing.")
	EvaluationFailed = define("evaluation-failed", Invalid, "A function has no result, as with an index past the end of a list.")
	ValueCycle       = define("value-cycle", Invalid, "Values, counts or node filters depend on each other in a circle.")
)

// The service.
var (
	IncompatibleTarget = define("incompatible-target", Invalid, "The named target, member or relationship is not of a type that is allowed.")
	RequirementCount   = define("requirement-count", Invalid, "The assignments of a requirement are outside its `count_range`.")
	InvalidMapping     = define("invalid-mapping", Invalid, "A substitution mapping or an output mapping does not fit its two ends.")
	InvalidWorkflow    = define("invalid-workflow", Invalid, "The steps of a workflow follow each other in a circle.")
	NoSubstitute       = define("no-substitute", Invalid, "No service template can stand in for a node that must be substituted.")
	NotSelected        = define("not-selected", Invalid, "The inventory has no node for a template that must be selected.")
	BrokenVariant      = define("broken-variant", Invalid, "Some allowed input values break the design.")
	NotPublishable     = define("not-publishable", Invalid, "Publishing would give a secret away, or let a user choose any artifact or URL.")
	CannotUpgrade      = define("cannot-upgrade", Invalid, "TOSCA 2.0 has no way to say what a 1.x file says here.")

	UnmetRequirement = define("unmet-requirement", Advisory, "Nothing can fulfil a mandatory requirement. An error when resolving.")
	MissingArtifact  = define("missing-artifact", Advisory, "The file of an artifact is not there. An error when planning.")
	OrderingCycle    = define("ordering-cycle", Advisory, "Nodes wait for each other in a circle. An error when planning.")
	Doubtful         = define("doubtful", Advisory, "The standard or its test suite allows this, but it may not do what is meant.")
	NotChecked       = define("not-checked", Advisory, "Libretto cannot apply this rule, or does not act on this keyname.")
)

// Exporting.
var (
	CannotExport = define("cannot-export", Invalid, "The format of an [export](export.md) has no way to say this.")
	ExportNeeds  = define("export-needs", Advisory, "An [export](export.md) needs something that the design cannot give, such as a secret.")
)

// Deviations that real files contain.
var (
	NamedImport       = define("named-import", Tolerated, "An import has a name, as only TOSCA 1.0 and 1.1 allow.")
	MetadataNotString = define("metadata-not-string", Tolerated, "In TOSCA 1.x, a metadata value is not a string.")
	UnquotedVersion   = define("unquoted-version", Tolerated, "A version is written as a number. It is read as written, so `1.10` stays `1.10`.")
	EmptySection      = define("empty-section", Tolerated, "A section has nothing in it.")
	InlineOperation   = define("inline-operation", Tolerated, "From TOSCA 1.3 on, an operation stands outside `operations`.")
	RedefinedType     = define("redefined-type", Tolerated, "A normative type is defined again. The two count as the same type.")
	WrongCollection   = define("wrong-collection", Tolerated, "Named entries are written as a list where a map belongs, or the other way round.")
	ForeignSyntax     = define("foreign-syntax", Tolerated, "A keyname, type or function belongs to another version of TOSCA.")
	VersionLine       = define("version-line", Tolerated, "`tosca_definitions_version` is not the first keyname, or has an unofficial spelling.")
	LooseValue        = define("loose-value", Tolerated, "A value is not spelt as its type demands, but can mean only one thing.")
	LooseDefinition   = define("loose-definition", Tolerated, "A definition leaves out or changes something that the standard fixes, but is usable.")
	NotImported       = define("not-imported", Tolerated, "A 1.x file uses a type that it does not import, and counts on another file to bring it.")
	SeveralRoots      = define("several-roots", Tolerated, "A CSAR or directory has several YAML files at its root, and no `TOSCA.meta` that names the entry.")
	UnknownFunction   = define("unknown-function", Tolerated, "Nothing declares the function.")
)
