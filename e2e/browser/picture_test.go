package browser

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"libretto/e2e/harness"
)

var updatePicture = flag.Bool("update-picture", false, "make docs/studio.png again")

func TestThePictureOfTheStudio(t *testing.T) {
	if !*updatePicture {
		t.Skip("only with -update-picture")
	}
	dir := filepath.Join(t.TempDir(), "store")
	shell(t, t.TempDir(), `cp -r "$1" "$2" && mkdir "$2/.libretto" && echo "$3" > "$2/.libretto/layout.json" && "$LIBRETTO" csar pack "$2" -o "$2.zip"`,
		filepath.Join(harness.Root(), "e2e", "browser", "testdata", "store"), dir,
		`{"service.yaml": {"balancer": [12, 0], "web_server": [0, 180], "app_server": [300, 230], "payments": [602, 410], "data_server": [590, 130], "disk": [602, 0]}}`)
	s := start(t)
	s.Do(chromedp.EmulateViewport(1440, 860, chromedp.EmulateScale(2)))
	s.importFile(dir + ".zip")
	s.Click(".project-name button", "")
	s.Fill("dialog input", "Online store\r")
	s.Gone("dialog")
	s.clickCard("balancer")
	s.Find("[data-save=saved]", "")
	s.Find(row("backend"), "")

	shot, err := png.Decode(bytes.NewReader(harness.Run(s.Tab, chromedp.CaptureScreenshot())))
	var out bytes.Buffer
	if err == nil {
		err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, inFewColours(shot))
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(harness.Root(), "docs", "studio.png"), out.Bytes(), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// inFewColours makes the file a third of the size. It keeps the commonest colours that are not too much alike.
func inFewColours(picture image.Image) image.Image {
	bounds, counts := picture.Bounds(), map[color.RGBA]int{}
	for i := range bounds.Dx() * bounds.Dy() {
		counts[color.RGBAModel.Convert(picture.At(i%bounds.Dx(), i/bounds.Dx())).(color.RGBA)]++
	}
	var palette color.Palette
	taken := map[color.RGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) }) {
		const area = 2000 // of pixels, from which on a colour is kept exactly
		if rough := (color.RGBA{R: c.R / 20, G: c.G / 20, B: c.B / 20}); len(palette) < 256 && (!taken[rough] || counts[c] > area) {
			palette, taken[rough] = append(palette, c), true
		}
	}
	reduced := image.NewPaletted(bounds, palette)
	draw.Draw(reduced, bounds, picture, bounds.Min, draw.Src)
	return reduced
}
