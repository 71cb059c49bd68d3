package studio

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/dialect"
	"libretto/core/heat"
	"libretto/core/load"
	"libretto/core/source"
)

// maxUnpacked bounds what an archive may expand to, as all of it is held in memory, and again as a message.
const maxUnpacked = 256 << 20

func packageOf(files []ArchiveFile, meta csar.Meta) csar.Package {
	data := load.Memory{}
	p := csar.Package{Meta: meta, Open: func(f csar.File) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data[f.Path])), nil }}
	for _, f := range files {
		digest := sha256.Sum256(f.Data)
		data[f.Path] = f.Data
		p.Files = append(p.Files, csar.File{Path: f.Path, Size: int64(len(f.Data)), Executable: f.Executable, Digest: hex.EncodeToString(digest[:])})
	}
	csar.Sort(p.Files)
	return p
}

// CheckPaths implements API.
func (*Service) CheckPaths(list PathList) (None, error) {
	files := make([]csar.File, len(list.Paths))
	for i, path := range list.Paths {
		files[i].Path = path
	}
	csar.Sort(files)
	return None{}, csar.CheckFiles(files)
}

// Pack implements API.
func (*Service) Pack(packing Packing) (Packed, error) {
	meta, err := csar.ParseToken(packing.Meta)
	if err != nil {
		return Packed{}, err
	}
	meta.Entry, meta.Others = packing.Entry, packing.Others
	sealed, err := packageOf(packing.Files, meta).Seal(csar.SealOptions{Legacy: packing.Legacy})
	if err != nil {
		return Packed{}, err
	}
	var out bytes.Buffer
	err = sealed.Write(&out, csar.Format(packing.Format))
	return Packed{out.Bytes()}, err
}

// Unpack implements API.
func (*Service) Unpack(unpacking Unpacking) (Unpacked, error) {
	files, meta, err := unpacked(unpacking.Files)
	if err != nil {
		return Unpacked{}, err
	}
	entry := files[slices.IndexFunc(files, func(f ArchiveFile) bool { return f.Path == meta.Entry })]
	file, _ := dialect.Read(source.NewFile(entry.Path, entry.Data))
	return Unpacked{
		Contents: Contents{Entry: meta.Entry, Others: append([]string{}, meta.Others...), Files: files, Meta: meta.Token()},
		Title:    file.Meta("template_name").Str(), Description: strings.TrimSpace(file.Description),
	}, nil
}

func isMeta(f ArchiveFile) bool { return csar.IsMeta(f.Path) }

func unpacked(files []ArchiveFile) ([]ArchiveFile, csar.Meta, error) {
	switch {
	case len(files) != 1:
		folder := load.Memory{}
		for _, f := range files {
			folder[f.Path] = append([]byte{}, f.Data...)
		}
		meta, err := csar.Describe(folder, slices.Sorted(maps.Keys(folder)))
		return slices.DeleteFunc(files, isMeta), meta, err
	case csar.IsArchive(files[0].Data):
		return readArchive(files[0].Data)
	case heat.IsTemplate(files[0].Data):
		project, err := heat.ImportLone(files[0].Path, files[0].Data)
		return withDesign(nil, project, err)
	}
	entry, err := csar.LoneEntry(files[0].Path, files[0].Data)
	files[0].Path = entry
	return files, csar.Meta{Entry: entry}, err
}

func readArchive(data []byte) (files []ArchiveFile, meta csar.Meta, err error) {
	entries := load.Memory{}
	archive, err := csar.Read(bytes.NewReader(data), csar.Options{MaxSize: maxUnpacked, Visit: func(entry csar.File, content io.Reader) (err error) {
		entries[entry.Path], err = io.ReadAll(content)
		return err
	}})
	if err != nil {
		return nil, meta, err
	}
	for _, f := range csar.WithoutMeta(archive.Files) {
		files = append(files, ArchiveFile{f.Path, entries[archive.Entry(f.Path)], f.Executable})
	}
	if project, err := heat.ImportTree(csar.Paths(archive.Files), func(path string) ([]byte, error) { return entries.Read(archive.Entry(path)) }); project != nil || err != nil {
		return withDesign(files, project, err)
	}
	if meta, err = archive.Describe(); err == nil {
		_, err = packageOf(files, meta).Verify()
	}
	return files, meta, err
}

// withDesign adds what a HOT template has become to the files that came with it.
func withDesign(files []ArchiveFile, project *heat.Project, err error) ([]ArchiveFile, csar.Meta, error) {
	if err != nil {
		return nil, csar.Meta{}, err
	}
	return append(files, ArchiveFile{Path: project.Entry, Data: project.Files[project.Entry]}), csar.Meta{Entry: project.Entry}, nil
}
