package speed_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// service is a design whose every node takes one of its inputs.
func service(nodes, inputs int) string {
	var text strings.Builder
	text.WriteString("tosca_definitions_version: tosca_2_0\ndescription: A row of shelves.\n" +
		"node_types: { Shelf: { properties: { label: { type: string } } } }\nservice_template:\n  inputs:\n")
	for i := range inputs {
		fmt.Fprintf(&text, "    label_%d: { type: string, default: books, description: What it holds. }\n", i)
	}
	text.WriteString("  node_templates:\n")
	for i := range nodes {
		fmt.Fprintf(&text, "    shelf_%d: { type: Shelf, properties: { label: { $get_input: label_%d } } }\n", i, i%inputs)
	}
	return text.String()
}

func (c caller) publish(project, name string) string {
	return "catalog/" + harness.Ask[struct{ Service struct{ ID string } }](c.User, "POST", "projects/"+project+"/publication", object{"name": name}).Service.ID
}

func (c caller) order(service, name string) string {
	path := "deployments/" + c.id("plans/"+c.id(service+"/plans", object{"name": name})+"/apply", object{})
	c.await(path)
	return path
}

// read times one call, without decoding its reply.
func (c caller) read(name, path string) {
	c.load(name, 100, 1, func(int) {
		if status, reply := c.Send("GET", path, nil); status != 200 {
			c.b.Errorf("%s gave %d: %s", path, status, reply)
		}
	})
}

// BenchmarkOrder times what a template user's pages ask of one service, and what the studio asks as it opens and saves that design.
func BenchmarkOrder(b *testing.B) {
	for _, size := range []struct{ nodes, inputs int }{{10, 5}, {1000, 100}} {
		b.Run(fmt.Sprint(size.nodes, "-nodes"), func(b *testing.B) {
			c, design := serve(b), service(size.nodes, size.inputs)
			project := c.project(design)
			published := c.publish(project, "Shelves")
			ordered := c.order(published, "mine")
			c.read("service", published)
			c.read("form", published+"/form")
			c.read("schema", published+"/schema")
			c.read("filled-form", ordered+"/form")
			c.read("overview", ordered+"/overview")
			c.load("review", 20, 1, func(int) { c.id(published+"/plans", object{"name": "another"}) })

			c.read("open", "projects/"+project+"/tree")
			base := 1
			c.load("save", 100, 1, func(int) {
				change := object{"path": "service.yaml", "text": fmt.Sprintln(design, "#", rand.Int())}
				base = harness.Ask[struct{ Number int }](c.User, "POST", "projects/"+project+"/revisions", object{"base": base, "changes": []object{change}}).Number
			})
		})
	}
}

// BenchmarkLists gives a server as many projects, published services and orders, and lists them.
func BenchmarkLists(b *testing.B) {
	for _, count := range []int{10, 2000} {
		b.Run(fmt.Sprint(count, "-of-each"), func(b *testing.B) {
			c := serve(b)
			inTurn(count, 4, func(i int) {
				c.order(c.publish(c.project(service(1, 1)), fmt.Sprint("Shelves ", i)), fmt.Sprint("d", i))
			})
			c.read("projects", "projects")
			c.read("catalog", "catalog")
			c.read("search", fmt.Sprint("catalog?search=row+", count-1))
			c.read("orders", "orders")
		})
	}
}
