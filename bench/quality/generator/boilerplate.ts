// Stock clauses that recur in agreements with only the party or the subject changed.

export type Language = 'en' | 'de' | 'fr' | 'zh' | 'ar';

interface Stock {
  parties: readonly [string, string];
  /** Stays in both versions, so that the document itself shows who the parties are. */
  recital: string;
  subjects: readonly string[];
  /** Every sentence has both `{party}` and `{subject}`, or it would be the same in two variants and could have moved. */
  forms: readonly string[];
}

export const BOILERPLATE: Record<Language, Stock> = {
  en: {
    parties: ['Supplier', 'Customer'],
    recital: 'The Supplier and the Customer are the only parties, and the Supplier acts for the Customer alone.',
    subjects: ['the annual security audit', 'any product recall', 'its export licences', 'staff background checks'],
    forms: [
      'The {party} shall bear every cost and expense that arises from {subject}, unless agreed otherwise in writing.',
      'The {party} shall keep complete records of {subject} for six years and shall produce them within ten days of a request.',
      'The {party} must name one person to answer questions about {subject}. That person must be reachable about {subject} on every working day, and the {party} must give notice before replacing them.',
    ],
  },
  de: {
    parties: ['Auftragnehmer', 'Auftraggeber'],
    recital:
      'Parteien sind allein der Auftragnehmer und der Auftraggeber; der Auftragnehmer wird nur für den Auftraggeber tätig.',
    subjects: [
      'die jährliche Sicherheitsprüfung',
      'einen Rückruf von Waren',
      'seine Ausfuhrgenehmigungen',
      'jede Schulung des Personals',
    ],
    forms: [
      'Der {party} trägt sämtliche Kosten und Auslagen für {subject}, soweit nicht schriftlich etwas anderes vereinbart worden ist.',
      'Der {party} bewahrt alle Unterlagen über {subject} sechs Jahre lang auf und legt sie auf Verlangen binnen zehn Tagen vor.',
      'Der {party} benennt eine Person, die Fragen über {subject} beantwortet. Sie muss an jedem Werktag für {subject} erreichbar sein, und der {party} zeigt einen Wechsel vorher an.',
    ],
  },
  fr: {
    parties: ['Prestataire', 'Client'],
    recital: 'Le Prestataire et le Client sont les seules parties, et le Prestataire agit pour le Client seul.',
    subjects: [
      'le contrôle annuel de sécurité',
      'tout rappel de produits',
      'ses licences douanières',
      'la formation du personnel',
    ],
    forms: [
      'Le {party} supporte tous les frais et dépenses engagés pour {subject}, sauf accord contraire conclu par écrit.',
      'Le {party} conserve pendant six ans les pièces concernant {subject} et les présente dans les dix jours de toute demande.',
      'Le {party} désigne une personne chargée de répondre aux questions sur {subject}. Elle doit être joignable pour {subject} chaque jour ouvré, et le {party} prévient avant de la remplacer.',
    ],
  },
  zh: {
    parties: ['甲方', '乙方'],
    recital: '本协议仅由甲方与乙方订立，乙方只为甲方提供服务。',
    subjects: ['年度安全审计', '产品召回', '出口许可申请', '员工背景调查'],
    forms: [
      '除非双方另有书面约定，{party}应当自行承担因{subject}而产生的全部费用和支出。',
      '{party}应当将有关{subject}的完整记录保存六年，并在收到要求之日起十日内予以提供。',
      '{party}必须指定一名人员答复有关{subject}的问题。该人员在每个工作日均应能够就{subject}取得联系，{party}更换该人员前必须发出通知。',
    ],
  },
  ar: {
    parties: ['المورد', 'العميل'],
    recital: 'إن المورد و العميل هما الطرفان الوحيدان، ويعمل المورد لحساب العميل وحده.',
    subjects: ['التدقيق الأمني السنوي', 'سحب المنتجات', 'تراخيص التصدير', 'تدريب الموظفين الجدد'],
    forms: [
      'يتحمل {party} جميع التكاليف والنفقات التي تنشأ عن {subject} ما لم يتفق الطرفان على خلاف ذلك كتابة.',
      'يحتفظ {party} بسجلات كاملة عن {subject} لمدة ست سنوات ويقدمها خلال عشرة أيام من تاريخ طلبها.',
      'يعين {party} شخصا للإجابة عن الأسئلة حول {subject}. ويجب أن يكون متاحا بشأن {subject} في كل يوم عمل، ويرسل {party} إشعارا قبل استبداله.',
    ],
  },
};
