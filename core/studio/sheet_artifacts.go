package studio

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/model"
	"libretto/core/types"
)

func artifactKeys(file, typeName layout, of *types.Type) []keyed {
	text := func(name string) layout { return asExpression(ofSchema(name, types.Primitive("string"))) }
	return []keyed{
		{"type", typeName}, {"file", file}, {"repository", asRepositoryName}, {"description", asText},
		{"artifact_version", text("artifact_version")}, {"checksum", text("checksum")},
		{"checksum_algorithm", asSuggested([]string{"SHA-256", "SHA-512"})},
		{"properties", propertyValues(cmp.Or(of, &types.Type{}), nil, "")},
	}
}

func artifactSection(inherited *types.Table[*model.Artifact]) layout {
	return collection{noun: "artifact", known: slices.Collect(inherited.Names()), asks: []string{"type", "file"}, infer: inferArtifact, each: func(p *part) {
		base := cmp.Or(inherited.Get(p.name), &model.Artifact{})
		name := base.Type.Text
		if written := p.written.Get("type"); written != nil {
			name = written.Text
		}
		of := p.typeNamed(model.ArtifactKind, name)
		file, typeName := needed(defaulting(base.File.Word(), asFile)), needed(defaulting(base.Type.Text, asTypeName(model.ArtifactKind)))
		record{of: dialect.Artifact, short: "file", keys: artifactKeys(file, typeName, of)}.apply(p)
	}}.apply
}

// inferArtifact names an artifact after its file, and gives it the first type that has the file's extension.
func inferArtifact(p *part, answers Draft) Draft {
	file := path.Base("/" + strings.TrimSpace(itemOf(answers, "file").Text))
	extension := path.Ext(file)
	inferred := []Draft{{Key: nameAnswer, Text: strings.TrimSuffix(strings.TrimPrefix(file, "/"), extension)}}
	fitting := p.typeNames(model.ArtifactKind, func(t *types.Type) bool {
		return t != nil && slices.ContainsFunc(t.FileExt, func(own string) bool { return strings.EqualFold("."+strings.TrimPrefix(own, "."), extension) })
	})
	if len(fitting) > 0 {
		inferred = append(inferred, Draft{Key: "type", Text: fitting[0]})
	}
	given := slices.DeleteFunc(slices.Clone(answers.Items), func(answer Draft) bool { return strings.TrimSpace(answer.Text) == "" })
	return Draft{Items: append(given, inferred...)}
}
