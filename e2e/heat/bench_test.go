package heat

import (
	"fmt"
	"testing"

	"libretto/core/heat"
	"libretto/core/load"
)

func BenchmarkTemplate(b *testing.B) {
	for _, size := range []int{10, 1000, 10000} {
		template := []byte("heat_template_version: rocky\nparameters: { image: { type: string } }\nresources:\n")
		for i := range size / 2 {
			template = fmt.Appendf(template, `  port%d:
    type: OS::Neutron::Port
    properties: { network: private }
  server%[1]d:
    type: OS::Nova::Server
    properties: { flavor: m1.small, image: { get_param: image }, networks: [ port: { get_resource: port%[1]d } ] }
`, i)
		}
		files := load.Memory{"stack.yaml": template}
		project, _ := heat.Import("stack.yaml", files.Read)
		b.Run(fmt.Sprint("import/", size), func(b *testing.B) {
			for b.Loop() {
				if imported, found := heat.Import("stack.yaml", files.Read); imported == nil {
					b.Fatal(textOf(found))
				}
			}
		})
		b.Run(fmt.Sprint("export/", size), func(b *testing.B) {
			for b.Loop() {
				if files, found := exported(project.Files, project.Entry, nil); files == nil {
					b.Fatal(textOf(found))
				}
			}
		})
	}
}
