import {riskyCommand} from './guardrail-words.js'
import {pattern} from './pattern.js'

/** What forbids, what is at risk and what asks first, in Spanish, Portuguese, French, German, Russian, Japanese, Chinese and Korean. */
export const foreign = {
  forbids: pattern`
    \b(?:nunca|jam[aá]i?s|prohibid|proibid|evit[ae]\b|interdit|défendu|niemals|nie\b|verboten|untersagt|keinesfalls|tabu|en_aucun_cas|de_ning[uú]n_modo|bajo_ning|em_hipótese|auf_keinen_fall|kein(?:e|en)?\b)
    | \bno_(?:se_debe|debes?|[a-zñ]+(?:ues|ites|ques|gas|bas|yas|res|ees|ces|ines|utes|ar|ear|ir)\b) | \bnão_ | \bne_[a-zé']+_(?:pas|plus|aucun) | \bn'(?:y_|en_)?[a-zé]+_pas\b | \bne_pas\b | \bnicht\b
    | никогда|запрещ|нельзя|недопустим|(?:^|[_(])не_(?:долж|[а-яё]+(?:ть|те|й|и)(?![а-яё]))
    | 禁止|厳禁|絶対|ないこと|ないで|てはいけ|てはなら|しない(?:。|$)|不可|严禁|嚴禁|不要|不得|请勿|請勿|切勿|不能|不允许|绝不|不准
    | 금지|절대|(?:지|서는)_?(?:마|말|않|안_?[됩된])`,
  hazard: pattern`
    ${riskyCommand} | \b(?:main|master|push|commit[a-zé]*|tokens?|secret[oa]?s?|api[-_]?keys?)\b
    | contraseñ|credencia|clave_|claves_|producción|generad|borr[ae]|terceros|a_mano|senha|segredo|produção|gerad|à_mão|apag[au]|terceiros|manualmente
    | mots?_de_passe|code_secret|données_personnelles|clés?_d|identifiants|en_production|de_production|généré|à_la_main|des_tiers
    | passw[oö]rt|zugangsdaten|geheim|produktions|generiert|von_hand|manuell|löschen|gelöscht|dritte
    | секрет|парол|токен|ключи|продакш|боев|сгенерир|вручную|удаля[а-я]+_.{0,20}(?:файл|данн|ветк|баз)|коммит|пуш|истори|третьим
    | パスワード|apiキー|シークレット|秘密|機密|認証情報|個人情報|本番|自動生成|手動|手で|generated|直接(?:編集|変更)|コミット|プッシュ|削除し
    | 密码|密碼|密钥|金鑰|凭证|敏感|生产|自动生成|手动(?:修改|编辑)|直接(?:修改|编辑)|推送|提交|(?:不要|不得|禁止|严禁|勿).{0,6}(?:删除|刪除)|隐私
    | 비밀|자격_?증명|개인_?정보|프로덕션|운영_?(?:db|환경|데이터)|자동_?생성|직접_?(?:수정|편집)|커밋|푸시|삭제`,
  asksFirst: pattern`
    (?:pid[ae]|pedir|solicit[ae]r?|sin|requiere)_(?:[a-z]+_){0,2}(?:confirmación|permiso|autorización|aprobación)|pregunt[ae]r?_(?:[a-z]+_){0,2}antes|(?:verifi|comprueb|comprob|confirm)[a-z]+_.{0,12}identidad
    | (?:peça|pedir|sem|exige|requer)_(?:[a-z]+_){0,2}(?:confirmação|permissão|autorização|aprovação)|pergunt[ea]r?_(?:[a-z]+_){0,2}antes|(?:confirm|verifi|valid)[a-z]+_.{0,12}identidade
    | (?:demande[rz]?|sans|exige|nécessite)_.{0,24}(?:confirmation|autorisation|accord\b|permission)(?=.*(?:avant|explicite|utilisateur|préalable))|vérifie[rz].{0,20}identité
    | nachfragen|rückfrage|rücksprache|(?:ohne|nur_mit|nur_nach)_.{0,24}(?:bestätigung|erlaubnis|freigabe|zustimmung)|identität.{0,40}(?:prüfen|bestätigen)|(?:erst|nur)_nach_.{0,24}(?:identität|legitimation)|(?:vorher|zuerst|erst)_fragen
    | (?:без|только_(?:с|после))_(?:(?:явно|прямо|предварительно|мое)го_)?(?:разрешени|подтверждени|согласи|согласовани|одобрени)|спр(?:оси|ашива).{0,30}(?:перед|прежде)|(?:перед|прежде).{0,60}(?:спр(?:оси|ашива)|уточни|согласу)|(?:провер|подтверд).{0,20}личность
    | (?:ユーザー?|人間)(?:に|の|へ).{0,8}(?:確認|承認|許可)|(?:許可|承認|確認|指示)(?:なく|なし)|本人確認
    | 未经.{0,10}(?:同意|确认|许可|允许|批准|授权)|(?:必须|先|需).{0,6}(?:征得|询问用户|用户确认|用户同意)|(?:核实|验证).{0,6}身份.{0,4}[后再]|先.{0,4}(?:核实|验证).{0,6}身份
    | (?:허락|승인|확인|동의|요청)_?없이|사용자(?:에게|의).{0,10}(?:확인|승인|허락)|본인_?확인`,
  always: pattern`\b(?:siempre|sempre|toujours|immer|obligatori|obrigat)|всегда|обязательно|必ず|常に|必须|始终|务必|반드시|항상`
}
