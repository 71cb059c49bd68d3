package studio

// ArchiveAPI is the part of the API that stands in for the server: it reads and writes CSARs.
type ArchiveAPI interface {
	// Pack writes a project as a CSAR, byte for byte as the server would.
	Pack(Packing) (Packed, error)
	// Unpack makes a project of one CSAR or TOSCA file, or of the files of a folder.
	Unpack(Unpacking) (Unpacked, error)
	// CheckPaths refuses the paths of a project that the server could not save, or a CSAR not hold.
	CheckPaths(PathList) (None, error)
}

func archiveMethods(api ArchiveAPI) methods {
	return methods{"Pack": handle(api.Pack), "Unpack": handle(api.Unpack), "CheckPaths": handle(api.CheckPaths)}
}

// PathList holds paths of files of a project.
type PathList struct {
	Paths []string `json:"paths"`
}

// ArchiveFile is a file with its exact content.
type ArchiveFile struct {
	Path       string `json:"path"`
	Data       []byte `json:"data"`
	Executable bool   `json:"executable,omitempty"`
}

// Contents are all that a CSAR is made from.
type Contents struct {
	Entry  string        `json:"entry"`
	Others []string      `json:"others"`
	Files  []ArchiveFile `json:"files"`
	// Meta holds the other keys of TOSCA.meta, as csar.Meta.Token gives them.
	Meta string `json:"meta,omitempty"`
}

// Packing asks for a CSAR.
type Packing struct {
	Contents
	// Format is tar.gz, tar or zip.
	Format string `json:"format"`
	// Legacy asks for CSAR 1.1.
	Legacy bool `json:"legacy,omitempty"`
}

// Packed is a CSAR.
type Packed struct {
	Data []byte `json:"data"`
}

// Unpacking holds what a project is to be made of.
type Unpacking struct {
	Files []ArchiveFile `json:"files"`
}

// Unpacked is a project, with what its entry file says of itself.
type Unpacked struct {
	Contents
	Title       string `json:"title"`
	Description string `json:"description"`
}
