package catalog

import "outrigger/shared/i18n"

// pdfPage asks for a page as a picture. A reply that names a scanned page tells of it.
var pdfPage = integer("pdfPage").unlisted()

func readsTab(en, zh string, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Reads, OnTab: true, Shows: shows}
}

func readTools() []*Tool {
	return family("read", InBrowser,
		&Tool{
			Name:        PageContent,
			Description: "Read a page or PDF as Markdown, with video captions.",
			Core:        true,
			Cacheable:   true,
			Params: []Param{
				oneOf("format", "markdown", "text", "html"), integer("cursor"), integer("ref"), str("selector"), tabID,
				str("text").unlisted(), integer("maxLength").unlisted(), str("captions").unlisted(), pdfPage,
			},
			Rule: readsTab("Read the page", "读取页面"),
		},
		&Tool{
			Name:        QueryElements,
			Description: "List a page's controls with their refs, those on screen first.",
			Core:        true,
			Params: []Param{
				str("filterByText"), list("elementTypes", str("")), boolean("countOnly"), boolean("includeUrl"), integer("cursor"), tabID,
				integer("maxResults").unlisted(),
				integer("ref").unlisted(), str("text").unlisted(), str("selector").unlisted(),
			},
			Rule: readsTab("Look at the controls", "查看页面控件", "filterByText").colon(),
		},
	)
}
