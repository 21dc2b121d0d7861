package catalog

import "outrigger/shared/i18n"

// A script changes nothing itself: each of its calls passes the gate.
func scriptTools() []*Tool {
	return family("agent", InCore,
		&Tool{
			Name: RunScript,
			Description: "Run JavaScript, the body of an async function, for bulk work, exports and arithmetic. No DOM or fetch. " +
				"await tools.NAME(args) calls any tool, gives its data uncut and throws on failure. " +
				"tools.extract_data({dataType:'table'|'cards',all:true}) follows the pager and gives {tables:[{columns,rows:[{column:text}],links:[of each row],complete}]}; " +
				"query_elements gives {elements:[{ref,role,name,href}]}, fetch_url {status,text,json}, an action {text,data,files:[names downloaded]}. " +
				"await files.rows(name), files.read(name), files.write(name,rowsOrText) use the chat's files (.csv .xlsx .json), which file_upload takes by fileName. " +
				"await ask(prompt,text,schema) has a model judge one item. Only the return value and console.log come back: keep them small.",
			Keywords: "script/javascript/bulk/batch/loop/export/csv/xlsx/excel/spreadsheet/sum/total/average/median/calculate/compute/tally/add-up/deduplicate/pivot, " +
				"each/every/all row/record/entry/item/issue/ticket/order/invoice/customer/user/product/page/email/member/account/line, " +
				"close/delete/archive/update/rename/label/assign/approve/mark/move/cancel/remove stale/older/inactive/matching/overdue/duplicate/all/every/each, " +
				"脚本/批量/导出/求和/合计/总计/总额/总和/平均/计算/统计/汇总/去重/逐个/逐条/逐行, 每/所有/全部 行/条/记录/订单/工单/发票/客户/用户/商品/页",
			InOrder: true, Delegates: true,
			Params: []Param{str("code").required(), object("input").doc("what the code reads as input").unlisted()},
			Rule:   Rule{Label: i18n.T("Run a script", "运行脚本"), Effect: Reads},
		},
		&Tool{
			Name: AskModel, Description: "Put one question to the helper model.", ScriptOnly: true, InOrder: true,
			Params: []Param{str("prompt").required(), str("text"), str("schema")},
			Rule:   Rule{Label: i18n.T("Ask the model", "询问模型"), Colon: true, Effect: Reads, Shows: []string{"prompt"}},
		},
		&Tool{
			Name: ScriptWait, Description: "Wait for a script's timer.", ScriptOnly: true, InOrder: true,
			Params: []Param{waitTimeout},
			Rule:   Rule{Label: i18n.T("Wait", "等待"), Effect: Reads},
		},
	)
}
