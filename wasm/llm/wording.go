package llm

import "outrigger/shared/i18n"

// Why a request failed, and what to do about it.
var (
	sayBadAddress = i18n.T(
		"The API base URL is not a web address. Enter one such as https://api.example.com/v1, with no placeholder, user name or password in it.",
		"API 地址不是有效的网址。请填写形如 https://api.example.com/v1 的地址，且不要包含占位符、用户名或密码。")
	sayUnsendableKey = i18n.T(
		"The API key has a line break or another character that no key has. Copy the key again and paste it in settings.",
		"API 密钥中含有换行或其他无效字符。请重新复制密钥并粘贴到设置中。")
	sayNoKey = i18n.T(
		"%s needs an API key. Enter one in settings.",
		"%s 需要 API 密钥。请在设置中填写。")
	sayBadKey = i18n.T(
		"%s did not accept the API key. Check in settings that the key is complete, still valid, and for this provider.",
		"%s 不接受此 API 密钥。请在设置中检查密钥是否完整、仍然有效，且属于该服务商。")
	sayForbidden = i18n.T(
		"%s refused access. Check that the API key may use this model, and that the provider serves your region.",
		"%s 拒绝访问。请检查 API 密钥是否有权使用此模型，以及服务商是否支持你所在的地区。")
	sayWrongPath = i18n.T(
		"There is no model API at %s. Check the API base URL in settings: it usually ends in /v1.",
		"%s 上没有模型 API。请在设置中检查 API 地址，它通常以 /v1 结尾。")
	sayUnknownModel = i18n.T(
		"%s has no model named “%s”. Pick a model from the server's list in settings.",
		"%s 上没有名为“%s”的模型。请在设置中从服务器的模型列表里选择。")
	sayUnreachable = i18n.T(
		"Could not reach %s. Check the API base URL and your connection. If the server is your own, check that it is running.",
		"无法连接到 %s。请检查 API 地址和网络连接；如果是你自己的服务器，请确认它已启动。")
	sayNoCredit = i18n.T(
		"Your account at %s is out of credit. Top it up, or choose another provider in settings.",
		"你在 %s 的账户余额不足。请充值，或在设置中改用其他服务商。")
	sayNoTools = i18n.T(
		"“%s” cannot call tools on this server, so it cannot use the browser. Choose a model with tool support in settings, or turn on tool calling in the server.",
		"“%s”在此服务器上无法调用工具，因此不能操作浏览器。请在设置中选择支持工具调用的模型，或在服务器上开启工具调用。")
	sayNoVision = i18n.T(
		"“%s” does not take images. Turn off images for this model in settings, or choose one that takes them.",
		"“%s”不支持图片。请在设置中为此模型关闭图片输入，或选择支持图片的模型。")
	sayNoMemory = i18n.T(
		"%s has too little memory to load “%s”. Set a smaller context window in settings, or choose a smaller model.",
		"%s 的内存不足以加载“%s”。请在设置中调小上下文窗口，或选择更小的模型。")
	sayOverflow = i18n.T(
		"The chat is too long for “%s”. Set the model's real context window in settings, or start a new chat.",
		"对话超出了“%s”的长度上限。请在设置中填写该模型实际的上下文窗口，或新建对话。")
	sayRateLimited = i18n.T(
		"%s is limiting your requests. Wait a minute and try again, or check the limits of your plan.",
		"%s 正在限制你的请求频率。请稍等一分钟再试，或查看套餐的用量限制。")
	sayDailyQuota = i18n.T(
		"Today's quota for “%s” at %s is used up. Try again tomorrow, raise your plan, or choose another model.",
		"“%s”在 %s 的今日配额已用完。请明天再试、升级套餐，或改用其他模型。")
	sayServerError = i18n.T(
		"%s failed to answer. Try again in a moment, or choose another model.",
		"%s 未能作答。请稍后重试，或改用其他模型。")
	sayComeBack = i18n.T(
		"%s, and asks for a pause of %d minutes. Try again then, or choose another model.",
		"%s，并要求等待 %d 分钟。请届时重试，或改用其他模型。")
	sayTimeout = i18n.T(
		"%s did not answer in time. Try again, or raise the wait for the model in settings.",
		"%s 未在限定时间内作答。请重试，或在设置中调高等待模型的时间。")
	sayCut = i18n.T(
		"The reply from %s kept breaking off. Check your connection or proxy, and try again.",
		"来自 %s 的回复反复中断。请检查网络或代理后重试。")
	sayTooLarge = i18n.T(
		"The reply is over the limit of %d MB or %d tool calls. Ask for less at a time, or choose another model.",
		"回复超过了 %d MB 或 %d 次工具调用的上限。请减少单次请求的内容，或改用其他模型。")
	sayFiltered = i18n.T(
		"The provider's content filter withheld the reply. Reword the request, or choose another model.",
		"回复被服务商的内容过滤拦截。请换一种说法，或改用其他模型。")
	sayRejected = i18n.T(
		"%s rejected the request. Check the model and the API base URL in settings, or start a new chat.",
		"%s 拒绝了请求。请在设置中检查模型和 API 地址，或新建对话。")
)

// Why another attempt follows.
var (
	sayRetrying    = i18n.T("%s. Trying again in %d s (%d of %d).", "%s。%d 秒后重试（第 %d 次，共 %d 次）。")
	sayFallingBack = i18n.T("The reply broke off. Asking again without streaming.", "回复中断，正在以非流式方式重新请求。")
	sayAdapting    = i18n.T("The server refused an option. Asking again without it.", "服务器不接受某个选项，正在去掉该选项后重新请求。")

	briefUnreachable = i18n.T("Could not reach %s", "无法连接到 %s")
	briefTimeout     = i18n.T("The model did not answer in time", "模型未在限定时间内作答")
	briefCut         = i18n.T("The reply broke off", "回复中断")
	briefRateLimited = i18n.T("The provider is limiting requests", "服务商正在限制请求频率")
	briefServerError = i18n.T("The provider reported an error", "服务商返回了错误")
)
