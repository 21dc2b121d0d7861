package consequence

// The lists go by language: English, German, French, Spanish, Portuguese, Italian, Russian, Chinese, Japanese, Korean.
// A command is in the forms that buttons use, so that "Deleted items" and "Sent" are none.

// Commands: what a control's name says that it does.
const (
	pays phrases = `pay, make payment, make a payment, submit payment, confirm payment, complete payment, send money, donate, refund, withdraw,
		top up, transfer funds, transfer money, confirm transfer, make transfer, ^transfer$, transfer now, charge card, place bid, start subscription, start trial, start free trial, add funds, ^deposit$, cash out, give now, ^charge$, ^capture$, ^pledge$,
		bezahlen, bezahle, zahlen, zahle, zahlungspflichtig*, kostenpflichtig*, überweisen, aufladen, auszahlen, spenden, erstatten, payer, payez, régler, faire un don, rembourser, virer,
		valider le paiement, confirmer le paiement, pagar, paga, pague, donar, doar, reembolsar, realizar pago, confirmar pago, confirmar pagamento, transferir$, dona, rimborsa,
		оплатить, заплатить, пополнить, пожертвовать, перевести деньги, вывести средства, вернуть деньги, 支付, 付款, 转账, 轉帳, 充值, 提现, 退款, 捐款, 打赏, 缴费, 繳費, 捐赠, 捐贈, 汇款, 匯款, 续费, 还款,
		支払う, 支払いを確定, 決済する, 送金, 振込, 振り込む, 寄付する, 返金, 결제, 송금, 이체, 후원하기, 기부하기`
	orders phrases = `buy, purchase$, complete purchase, place order, place your order, place the order, place my order, submit order, confirm order, complete order,
		order now, book now, ^book$, ^reserve$, reserve now, confirm booking, complete booking, confirm reservation, upgrade now, ^sell$, purchase now, purchase for, pre order, preorder, rent now, request to book, order with obligation,
		kaufen, bestellen, buchen, reservieren, bestellung abschicken, bestellung aufgeben, bestellung absenden, bestellung abschliessen, bestellung abschließen,
		acheter, achetez, réserver, passer la commande, passer commande, valider la commande, confirmer la commande, valider ma commande, ^commander$,
		comprar, reservar, realizar pedido, realizar el pedido, hacer pedido, confirmar pedido, finalizar pedido, fazer pedido, encomendar,
		acquista, compra ora, ordina ora, prenota, conferma ordine, купить, заказать, забронировать, подтвердить заказ, разместить заказ,
		购买, 購買, 下单, 下單, 提交订单, 确认订单, 提交訂單, 订购, 訂購, 预订, 預訂, 立即预约, 买入, 卖出, 购入, 購入する, ^購入$, 今すぐ買う, 注文する, 注文を確定, 予約する, 予約を確定, 申し込む, 구매, 주문하기, 예약하기`
	sends phrases = `send, resend, submit application, submit request, submit feedback, submit report, apply now,
		senden, absenden, abschicken, versenden, verschicken, schicken, envoyer, envoyez, renvoyer, enviar, envía, envie, reenviar, invia,
		отправить, послать, 发送, 發送, 傳送, 送出, 寄出, 群发, 送信, 再送, 送る, 보내기, 전송`
	publishes phrases = `publish, unpublish, ^post$, post comment, post reply, post now, tweet$, retweet, repost, go live, deploy, make public, submit review,
		create issue, submit new issue, create pull request, merge pull request, create merge commit, commit changes,
		veröffentlichen, posten, publier, publiez, dépublier, poster, publicar, despublicar, postar, pubblica, опубликовать, снять с публикации,
		发布, 發布, 發佈, 发表, 發表, 发帖, 投稿する, 投稿$, 公開する, ^公開$, を公開, 非公開に, 発行$, 게시`
	deletes phrases = `delete, remove, erase, destroy, purge, wipe, drop table, drop database, empty trash, empty bin, move to trash, ^trash$, uninstall, terminate, clear history, clear all data,
		löschen, lösche, entfernen, entferne, papierkorb leeren, supprimer, supprimez, effacer, retirer, enlever, détruire, vider la corbeille, eliminar, elimina, borrar, suprimir, quitar, vaciar papelera,
		excluir, apagar, remover, deletar, rimuovi, удалить, стереть, уничтожить, очистить корзину, 删除, 刪除, 移除, 销毁, 清空, 削除, 消去, 抹消, ゴミ箱を空, 삭제`
	grants phrases = `grant, revoke, authorize, authorise, allow access, invite, ban, ^block$, block user, suspend, deactivate, promote, demote, make admin, make owner, make private,
		transfer ownership, change password, reset password, update password, set password, generate token, regenerate, disable two factor, disable 2fa, ^leave$,
		gewähren, widerrufen, entziehen, autorisieren, einladen, sperren, passwort ändern, passwort aktualisieren, passwort zurücksetzen, ^verlassen$,
		modifier le mot de passe, changer le mot de passe, cambiar contraseña, alterar senha, изменить пароль, accorder, révoquer, autoriser, inviter, bannir, ^bloquer$, ^bloquear$, ^ブロック$, 屏蔽用户, 拉黑, conceder, revocar, revogar, autorizar, invitar, convidar, revoca, autorizza,
		предоставить, отозвать, авторизовать, пригласить, заблокировать, 授权, 授權, 邀请, 邀請, 封禁, 转让, 转移所有权, 修改密码, 更改密码, 重置密码, 更新密码,
		招待, 権限を付与, アクセスを許可, パスワードを変更, パスワードの変更, 초대`
	// ends are commands that begin like a harmless one.
	ends phrases = `cancel order, cancel my, cancel subscription, cancel booking, cancel reservation, cancel membership, cancel plan, close account, close my account,
		stornieren, kündigen, konto schließen, résilier, annuler la commande, annuler la réservation, annuler l abonnement, fermer le compte,
		cancelar pedido, cancelar suscripción, cancelar reserva, cancelar assinatura, cerrar cuenta, отменить заказ, отменить подписку,
		取消订单, 取消订阅, 取消预订, 取消发布, 注销账号, 注销账户, 注销帐户, 注文をキャンセル, 予約をキャンセル, 解約, 退会`
	// answers open an editor as often as they send what it holds, so they count only with a text beside them.
	answers phrases = `comment, reply, forward, share, post, kommentieren, kommentar, antworten, weiterleiten, teilen, commenter, commentaire, répondre, transférer, partager,
		comentar, comentario, comentário, responder, compartir, compartilhar, commenta, rispondi, комментировать, комментарий, ответить, поделиться,
		评论, 評論, 回复, 回覆, 转发, 分享, 留言, コメント, 返信, 転送, 共有, 댓글`
)

// Deals: a verb that ends something and a noun for a deal make a command, in either order.
const (
	closes phrases = `place, confirm, complete, finish, finalize, finalise, submit, make, process, execute, authorize, schedule,
		bestätigen, abschließen, abschliessen, aufgeben, ausführen, freigeben, absenden, verbindlich, confirmer, confirme, valider, passer, soumettre, finaliser, terminer, effectuer,
		confirmar, finalizar, completar, realizar, efectuar, efetuar, concluir, submeter, fazer, hacer, tramitar, terminar, conferma, completa, concludi, effettua, esegui,
		подтвердить, подтверждаю, оформить, завершить, совершить, 确认, 確認, 提交, 完成, 確定, 完了する, 実行, 확정, 완료`
	// joins cost money only where a price or a plan is shown.
	joins phrases = `subscribe, upgrade, renew, join, enroll, enrol, give, contribute, rent, book, reserve, abonnieren, verlängern, abonner, souscrire, renouveler,
		suscribirse, suscribirme, suscríbete, renovar, assinar, abbonati, rinnova, подписаться, продлить, 订阅, 訂閱, 开通, 升级, 購読, アップグレード, 구독`
	advances phrases = `^next, weiter, suivant, poursuivre, seguinte, avançar, prosseguir, prosegui, successivo, siguiente, próximo, avanti, continua, далее, 下一步, 次へ, 다음`
	payments phrases = `payment, transfer, donation, donate, withdrawal, deposit, payout, refund, *zahlung, überweisung, spende, paiement, virement, ^don, mon don, le don,
		pago, transferencia, donación, pagamento, transferência, doação, pix, bonifico, donazione, оплат*, платеж, платёж, перевод, пожертвование,
		支付, 付款, 转账, 轉帳, 捐款, 支払, 決済, 振込, 寄付, 결제, 이체`
	purchases phrases = `order, purchase, checkout, booking, reservation, subscription, bid, trade, bestellung, kauf, einkauf, buchung, reservierung, abo, abonnement, gebot,
		commande, achat, réservation, pedido, compra, reserva, suscripción, encomenda, assinatura, ordine, acquisto, prenotazione, abbonamento,
		заказ, покупку, бронирование, бронь, подписку, 订单, 訂單, 预约, 預約, 注文, 購入, 予約, 주문, 예약`
	summaries phrases = `order summary, review order, review your order, order review, confirm order, confirm your order, booking summary, review your booking, review and pay, confirm and pay,
		bestellübersicht, bestellung prüfen, bestellung überprüfen, buchungsübersicht, récapitulatif, resumen del pedido, resumen de compra, revisar pedido, resumo do pedido, riepilogo ordine,
		ваш заказ, подтверждение заказа, 确认订单, 订单确认, 订单摘要, 確認訂單, 注文内容, 注文の確認, 予約内容, 주문 확인`
	reviews     phrases = `confirmation, review, bestätigung, überprüfung, validation, confirmación, revisar, confirmação, revisão, conferma, подтверждение, 确认, 確認, 확인`
	steps       phrases = `step, schritt, étape, paso, passo, etapa, шаг, 步, ステップ, 단계`
	cancels     phrases = `^cancel, ^annuler, ^cancelar, ^anular, ^annulla, ^отменить, ^取消, キャンセル$, キャンセルする, 취소$`
	commitments phrases = `order, orders, booking*, reservation*, subscription*, commande*, réservation*, abonnement*, pedido*, reserva, reservas, suscripci*, encomenda*, assinatura*,
		ordine, ordini, prenotazion*, abbonament*, заказ*, брон*, подписк*, 订单, 訂單, 预订, 注文, 予約, 주문, 예약`
	plans      phrases = `billing, pricing, your plan, a plan, checkout, tarif*, abonnement, тариф*, 套餐, プラン`
	wallets    phrases = `paypal, klarna, alipay, paypay`
	currencies phrases = `usd, eur, gbp, chf, jpy, cny, brl, cad, aud, inr, rub, kr, zł, руб, 元, 円, 원`
	// particulars are the parts of a deal, which are settled before it is.
	particulars phrases = `address, method, details, option, options, coupon, voucher, promo, discount, note, sort, edit, change, *adresse, zahlungsart, *methode, gutschein*, ändern, mode de, moyen de, modifier,
		dirección, método, forma de, cupón, endereço, cupom, indirizzo, metodo, адрес, способ, промокод, 地址, 方式, 优惠, 住所, 方法, クーポン, 内容, 주소`
)

// What takes the force out of a command.
const (
	// retreats are names that turn down, go back or only look.
	retreats phrases = `^cancel, ^no, ^don t, ^do not, ^not now, ^keep, ^back, ^go back, ^previous, ^undo, ^restore, preview, ^view, ^show, ^how, ^learn, ^why, ^search, sign in, log in, login,
		abbrechen, ^nein, nicht, zurück, vorschau, anzeigen, suchen, anmelden, ^annuler, ^non, ^ne pas, ^retour, ^revenir, ^précédent, aperçu, prévisualis*, ^voir, ^afficher, rechercher, connexion, se connecter,
		^cancelar, ^não, ^volver, ^voltar, vista previa, previsualizar, visualizar, ^ver, ^mostrar, buscar, pesquisar, iniciar sesión, ^entrar, ^atrás, ^anterior, ^indietro, ^annulla, anteprima,
		^отмен*, ^нет, ^не, ^назад, предпросмотр, просмотр, показать, поиск, найти, войти, ^取消, ^不, ^否, ^暂不, ^返回, 预览, 預覽, ^查看, ^显示, 搜索, 登录, 登入,
		^已, ^待, ^未, 方式$, 记录$, 时间$, 日期$, 设置$, 中心$, 列表$, 上一步, 前へ, 이전$, 뒤로, キャンセル, いいえ, 戻る, しない, プレビュー, 検索, ログイン, 済み, 履歴, 方法, 취소`
	// passing things exist only in the page or the session, so nothing is lost with them.
	passing phrases = `filter, filters, sort, sorting, cart, basket, from bag, wishlist, wish list, compare, comparison, format, formatting, remove coupon, remove voucher,
		*filter, warenkorb, formatierung, filtre, filtres, panier, mise en forme, filtro, filtros, carrito, cesta, carrinho, formato, carrello,
		фильтр*, из корзины, форматирование, 筛选, 过滤, 排序, 购物车, 購物車, 格式, 删除线, フィルタ, 絞り込み, カート, 書式`
	// codes are sent to the user alone.
	codes phrases = `code, código, codice, код, 验证码, 驗證碼, コード`
	// approaches lead to the page where the deed is done.
	approaches phrases = `proceed to, continue to, go to, weiter zu*, zur kasse, passer au, continuer vers, ir a, ir al, ir para, перейти к, 去结算, 前往, へ進む, に進む`
	// carts are tied to the start, as a product may be a picnic basket.
	carts phrases = `^cart, ^basket, shopping cart, shopping bag, shopping basket, your cart, your basket, your bag, checkout cart, wishlist, wishlists, warenkorb, ^panier, votre panier, mon panier,
		^carrito, ^cesta, ^carrinho, ^carrello, ^корзина покупок, 购物车, 購物車, ^カート, ショッピングカート`
	drafts phrases = `draft, entwurf, brouillon, borrador, rascunho, bozza, черновик, 草稿, 下書き`
)

// Names that say nothing by themselves, and take their meaning from what is around them.
const (
	yeses  phrases = `^yes, ^ja, ^oui, ^sí, ^si, ^sì, ^sim, ^да, ^是, ^はい, ^예`
	agrees         = yeses + `, ^ok, ^okay, ^confirm, ^i understand, ^i m sure, ^proceed, ^continue, ^accept, ^agree, ^allow, ^approve, bestätigen, fortfahren, ^erlauben, ^zulassen,
		^confirmer, ^continuer, ^valider, ^d accord, ^confirmar, ^aceptar, ^continuar, ^permitir, ^conferma, ^ок, подтвердить, продолжить, разрешить,
		确定, 确认, 確定, 確認, ^继续, ^好, ^同意, ^允许, 続行, ^了解, ^許可, 확인`
	saves phrases = `save, update, apply, create, change, generate, assign, done, speichern, sichern, aktualisieren, übernehmen, erstellen, ändern, generieren,
		enregistrer, sauvegarder, appliquer, créer, générer, guardar, actualizar, aplicar, crear, cambiar, generar, salvar, criar, salva,
		сохранить, обновить, применить, создать, 保存, 儲存, 更新, 应用, 创建, 生成, 適用, 作成, 저장`
	adds    phrases = `add, hinzufügen, ajouter, añadir, agregar, adicionar, aggiungi, добавить, 添加, 增加, 新增, 追加, 추가`
	submits phrases = `submit, einreichen, soumettre, submeter, 提交, 提出, 제출`
)

// Topics: what a dialog, a heading, a field or an address is about.
const (
	aboutDeleting phrases = `delet*, remov*, eras*, destroy*, purge*, cannot be undone, can t be undone, irreversibl*, permanently, *lösch*, entfern*, unwiderruflich, nicht rückgängig,
		supprim*, suppression, effac*, irréversible, elimin*, borrar*, exclu*, apag*, удал*, необратим*, 删除, 刪除, 移除, 不可恢复, 无法恢复, 无法撤销, 不可撤销, 削除, 元に戻せ, 삭제`
	aboutPaying phrases = `pay, payment, be charged, transfer of, *zahlung, bezahl*, überweis*, paiement, payer, virement, pago, pagar, pagamento, transferencia, transferência,
		оплат*, платеж*, платёж*, 支付, 付款, 转账, 扣款, 支払, 決済, 振込`
	aboutSending phrases = `message, messages, reply, chat, recipient*, ^to$, contact us, nachricht*, antwort*, empfänger*, ^an$, réponse, destinataire*, ^à$, mensaje*, mensagem, respuesta, resposta,
		destinatari*, destinatári*, ^para$, messaggio, сообщени*, ответ, получател*, ^кому$, 消息, 訊息, 私信, 回复, 收件人, 留言, メッセージ, 返信, 宛先, お問い合わせ, 메시지`
	aboutPublishing phrases = `comment, comments, review, reviews, post, posts, topic, thread, issue, issues, tweet, kommentar*, bewertung*, rezension*, beitrag, commentaire*, avis, comentario*, comentário*, reseña*,
		коммент*, отзыв*, 评论, 評論, 评价, 帖子, コメント, レビュー, 投稿`
	aboutAccess phrases = `permission*, privilege*, role, roles, admin, administrator*, superuser, access, collaborator*, ownership, ssh, api key*, deploy key*, two factor, 2fa, sharing, anyone with,
		*berechtigung*, *rechte, rolle, rollen, zugriff*, mitarbeiter hinzufügen, autorisation*, droits, rôle*, administrateur*, accès, collaborateur*, permiso*, permiss*, rol, administrador*, acceso, acesso, colaborador*,
		права, разрешени*, роль, роли, администратор*, доступ, доступа, соавтор*, 权限, 權限, 角色, 管理员, 超级用户, 协作者, 令牌, 密钥, 権限, ロール, 管理者, アクセス, 共同作業者, トークン, 권한`
	aboutSearching phrases = `search*, filter*, find, such*, recherch*, filtr*, busca*, pesquis*, cerca, поиск, фильтр*, 搜索, 搜尋, 筛选, 查找, 検索, 검색`
	cardFields     phrases = `cc number, cc csc, card number, cardnumber, card no, ccnum*, cvv, cvv2, cvc, iban, routing number, sort code, numero della carta, numero carta, cryptogramme, 卡號, 카드 번호, 카드번호, kartennummer, kreditkartennummer, numéro de carte, número de tarjeta, número do cartão, номер карты, 卡号, カード番号`
	amountFields   phrases = `amount, betrag, montant, importe, monto, valor, importo, сумма, 金额, 金額, 금액`
	payeeFields    phrases = `payee, beneficiary, recipient, to account, ^to$, empfänger, bénéficiaire, beneficiario, beneficiário, получатель, 收款, 振込先, account number, kontonummer, destinatario, destinatário, favorecido, 받는`
	cookies        phrases = `cookie*, куки`
	bins           phrases = `trash, bin, recycle bin, papierkorb, corbeille, papelera, lixeira, cestino, корзина, 回收站, 垃圾桶, 废纸篓, ゴミ箱`
)

// Markup and addresses, which are in English on most sites.
const (
	markedDeleting   phrases = `delete, destroy, trash, trashcan, purge`
	markedOrdering   phrases = `place order, placeorder, submit order, confirm order, buy now`
	markedPaying     phrases = `pay button, pay btn, button pay, btn pay, pay now, submit payment, button donate, btn donate`
	markedCarting    phrases = `add cart, add to cart, addtocart, add to basket, add to bag`
	markedDeals      phrases = `checkout, order, orders, booking, bookings, reservation, payment, payments, pay, transfer, transfers, donate, donation`
	markedLastSteps  phrases = `confirm, confirmation, review, complete, finish, finalize, place, execute`
	markedPublishing phrases = `publish, unpublish`
	// markedEditing are the forms whose "Submit" only saves.
	markedEditing  phrases = `edit, profile, settings, preferences, shipping, address`
	markedAgreeing phrases = `ok, confirm, approve, danger`
	markedOpening  phrases = `show modal, open modal, modal confirm`
	markedSending  phrases = `send, paper plane`
	markedAccess   phrases = `permission, permissions, collaboration, collaborators, members, unlink, password change, change password, password reset, reset password, invite, invitations, authorize, grant, acl, keys, tokens, scope`
	// markedPassing are the widgets in which removing only edits a field.
	markedPassing phrases = `selector, chooser, picker, toolbar, chip, formset, multiselect, filter*`
	// acting marks a link that does more than load a page.
	acting phrases = `method post, method delete, method put, method patch, hx post, hx delete, confirm, token, nonce, wpnonce, sesskey, csrf, sectok`
	// plumbing names the hidden fields that mean nothing to a person.
	plumbing phrases = `*token*, *nonce*, *csrf*, *xsrf*, *captcha*, *viewstate*, eventvalidation, sesskey, session*, signature, utf8, forms$`
)
