package catalog

var formTools = family("forms", InBrowser,
	&Tool{
		Name:        "fill_form",
		Description: "Set fields: text, select, date, range, editors; checkbox and radio take true or false. Does not submit.",
		Core:        true,
		Params: []Param{
			list("fields", object("", integer("ref"), str("text").doc("label"), str("selector"), str("value").required())).required(),
			tabID,
		},
		Rule: changesTab("Fill in", "填写", "fields").sending().idempotent(),
	},
	&Tool{
		Name:        "keyboard_input",
		Description: "Type text, then press key (Enter, Control+a), in the target or the focused element.",
		Core:        true,
		Params: []Param{
			str("text"), str("key"), integer("ref"), str("selector"), tabID,
			str("targetText").unlisted(),
			boolean("ctrlKey").unlisted(), boolean("shiftKey").unlisted(), boolean("altKey").unlisted(),
		},
		Rule: changesTab("Type", "键入", "text", "key").sending(),
	},
)
