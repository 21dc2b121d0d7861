package catalog

func formTools() []*Tool {
	return family("forms", InBrowser,
		&Tool{
			Name:        FillForm,
			Description: "Set fields: text, any dropdown (no need to open it; several options as a, b), date, slider, editor, grid cell; checkbox, radio and switch take true or false. Does not submit.",
			Core:        true,
			Params: []Param{
				list("fields", object("",
					integer("ref"), str("text").doc("label"), str("selector"), rowWords, columnHeading, str("value").required(),
					str("replace").doc("change only this passage"), oneOf("format", "text", "html").unlisted(), str("means").unlisted(),
				)).required(),
				tabID,
			},
			Rule: changesTab("Fill in", "填写", "fields").sending().idempotent(),
		},
		&Tool{
			Name:        KeyboardInput,
			Description: "Select a passage, type text, then press keys (Enter, Control+a, Tab Tab), in the target or the focused element.",
			Core:        true,
			Params: []Param{
				str("text"), str("key"), str("select"), integer("ref"), str("selector"), tabID,
				str("targetText").unlisted(), boolean(Irreversible).unlisted(),
				boolean("ctrlKey").unlisted(), boolean("shiftKey").unlisted(), boolean("altKey").unlisted(),
			},
			Rule: changesTab("Type", "键入", "select", "text", "key").sending(),
		},
		&Tool{
			Name:        SelectDropdown,
			Description: "Choose an option of a dropdown, native or custom: open it, search or scroll it, and click.",
			Keywords: "dropdown/drop-down/combobox/picker, choose/pick/select menu/list/option/from/field, " +
				"下拉/选择/选项",
			Params: targeted(
				str("optionText").required(),
				str("triggerSelector").unlisted(), str("optionSelector").unlisted(), integer("timeout").unlisted(),
			),
			// A list with a search box has the text typed into it.
			Rule: changesTab("Choose from", "选择", "optionText").sending(),
		},
		&Tool{
			Name:        FileUpload,
			Description: "Upload to a file field, button or drop zone: fileContent, or else the chat's or workspace's file named fileName.",
			Keywords: "upload/attach/attachment/import, set/change/use avatar/profile-picture/profile-photo, " +
				"上传/附件/导入/传到/传上, 换/设 头像",
			Params: targeted(
				str("fileName").required(), str("fileContent").doc("text, or a base64 data: URL"), str("fileType"),
			),
			Rule: changesTab("Upload a file to", "上传文件到", "fileName", "fileContent").sending(),
		},
	)
}
