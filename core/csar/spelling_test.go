package csar_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"libretto/core/csar"
)

func TestNamesFromMacOSGetTheSpellingOfTheDefinitions(t *testing.T) {
	archive, err := readStream(zipped(t,
		file("service.yaml", "imports: [ größe/créer.yaml, 서버.yaml, e\u0301te\u0301.yaml ] # été"),
		file(norm.NFD.String("größe/créer.yaml"), "a"), file(norm.NFD.String("größe/à.txt"), ""), file(norm.NFD.String("서버.yaml"), ""),
		file("e\u0301te\u0301.yaml", ""), file("Icon\r", ""),
	), csar.Options{Compose: norm.NFC.String})
	must(t, err)
	want := []string{"e\u0301te\u0301.yaml", "größe/a\u0300.txt", "größe/créer.yaml", "service.yaml", "서버.yaml"}
	if data, _ := archive.Read("größe/créer.yaml"); string(data) != "a" || !slices.Equal(csar.Paths(archive.Files), want) {
		t.Errorf("got %+q", csar.Paths(archive.Files))
	}
}

func TestAMissingFileIsComparedWithThoseThatAreThere(t *testing.T) {
	for name, want := range map[string]string{"lib/types.yaml": "letter case", "café.sh": "accents", "cafe.sh": "", "è.sh": ""} {
		hint := csar.Hint(csar.NotFound(name, slices.Values([]string{"Lib/Types.YAML", "cafe\u0301.sh", "é.sh"})))
		if !strings.Contains(hint, want) || want == "" && hint != "" {
			t.Errorf("%s: got %q", name, hint)
		}
	}
}

func TestAnArchiveThatWasPackedWronglySaysHow(t *testing.T) {
	for want, members := range map[string][]member{
		`"tosca.meta" must be named`:                        {file("tosca.meta", meta), file("other.yaml", service)},
		`TOSCA.meta.txt" must be named`:                     {file("TOSCA-Metadata/TOSCA.meta.txt", meta), file("other.yaml", service)},
		`be the folder "a/b/"`:                              {file("a/b/TOSCA-Metadata/TOSCA.meta", meta), file("README", "")},
		`only the archive "shop.CSAR"`:                      {file("shop.CSAR", "")},
		`has no line "Entry-Definitions`:                    {file("TOSCA.meta", "Entry_Definitions: a/b.yaml")},
		`"Main/service.yaml", which differs in letter case`: {file("TOSCA.meta", meta), file("Main/service.yaml", service)},
	} {
		archive, err := readStream(zipped(t, members...), csar.Options{})
		must(t, err)
		if _, err := archive.Describe(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMetadataAsEditorsSaveIt(t *testing.T) {
	const clean = meta + "Other-Definitions: a.yaml\n"
	for name, text := range map[string]string{
		"blank lines": strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"indented":    "  " + strings.ReplaceAll(clean, "\n", "\n  "),
		"as YAML":     "---\n" + clean + "...\n",
	} {
		if m, err := csar.ParseMeta([]byte(text)); err != nil || m.Version != "2.0" || m.Entry != "main/service.yaml" || len(m.Others) != 1 || len(m.Blocks) > 0 {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
	wide := []byte{0xff, 0xfe}
	for _, c := range []byte("Source: a.sh\rAlgorithm: SHA-256\rHash: 00\r") {
		wide = append(wide, c, 0)
	}
	if manifest, err := csar.ParseManifest("a.mf", wide); err != nil || !slices.Equal(manifest.Paths(), []string{"a.sh"}) {
		t.Errorf("a manifest in UTF-16 gave %+v, %v", manifest, err)
	}
}
