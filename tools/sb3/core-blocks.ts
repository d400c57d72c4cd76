// Scratch's own blocks.
import {
  type BlockSpec,
  COLOR,
  field,
  itemsOf,
  literal,
  type Named,
  type Slot,
  specMaker,
  TEXT,
} from "./vocabulary.ts";

const [motion, looks, sound, event, control, sensing, operator, data] =
  "motion looks sound event control sensing operator data".split(" ").map(specMaker);

const menu = (opcode: string, names: Named, ...items: Parameters<typeof itemsOf>): Slot => ({
  kind: "menu",
  opcode,
  names,
  items: itemsOf(...items),
});

const capitalised = (...labels: string[]): Slot =>
  field(...labels.map((label) => [label, label.toUpperCase().replaceAll(" ", "")] as const));

const CONDITION: Slot = { kind: "boolean" };
const VARIABLE: Slot = { kind: "field", names: "variable" };
const LIST: Slot = { kind: "field", names: "list" };
const BROADCAST_INPUT = literal("broadcast");
const INDEX = literal("integer");
const MOUSE = ["mouse-pointer", "_mouse_"] as const;
const RANDOM = ["random position", "_random_"] as const;
const KEYS = [
  ..."space,up arrow,down arrow,left arrow,right arrow,any,enter,escape,shift,control".split(","),
  ..."abcdefghijklmnopqrstuvwxyz0123456789",
];
const EFFECT = capitalised(..."color fisheye whirl pixelate mosaic brightness ghost".split(" "));
const NUMBER_NAME = field("number", "name");
const SOUND_MENU = menu("sound_sounds_menu", "sound");
const OPERANDS = { OPERAND1: TEXT, OPERAND2: TEXT };
const CONDITIONS = { OPERAND1: CONDITION, OPERAND2: CONDITION };

const MOTION = [
  motion("movesteps", "move [STEPS] steps"),
  motion("turnright", "turn @turnRight [DEGREES] degrees"),
  motion("turnleft", "turn @turnLeft [DEGREES] degrees"),
  motion("goto", "go to [TO]", { TO: menu("motion_goto_menu", "sprite", MOUSE, RANDOM) }),
  motion("gotoxy", "go to x: [X] y: [Y]"),
  motion("glidesecstoxy", "glide [SECS] secs to x: [X] y: [Y]"),
  motion("pointindirection", "point in direction [DIRECTION]", { DIRECTION: literal("angle") }),
  motion("pointtowards", "point towards [TOWARDS]", {
    TOWARDS: menu("motion_pointtowards_menu", "sprite", MOUSE),
  }),
  motion("changexby", "change x by [DX]"),
  motion("setx", "set x to [X]"),
  motion("changeyby", "change y by [DY]"),
  motion("sety", "set y to [Y]"),
  motion("ifonedgebounce", "if on edge, bounce"),
  motion("setrotationstyle", "set rotation style [STYLE]", {
    STYLE: field("left-right", "don't rotate", "all around"),
  }),
  motion("xposition", "(x position)"),
  motion("yposition", "(y position)"),
  motion("direction", "(direction)"),
];

const LOOKS_AND_SOUND = [
  looks("sayforsecs", "say [MESSAGE] for [SECS] seconds", { MESSAGE: TEXT }),
  looks("say", "say [MESSAGE]", { MESSAGE: TEXT }),
  looks("thinkforsecs", "think [MESSAGE] for [SECS] seconds", { MESSAGE: TEXT }),
  looks("think", "think [MESSAGE]", { MESSAGE: TEXT }),
  looks("switchcostumeto", "switch costume to [COSTUME]", {
    COSTUME: menu("looks_costume", "costume"),
  }),
  looks("nextcostume", "next costume"),
  looks("switchbackdropto", "switch backdrop to [BACKDROP]", {
    BACKDROP: menu("looks_backdrops", "backdrop"),
  }),
  looks("nextbackdrop", "next backdrop"),
  looks("changesizeby", "change size by [CHANGE]"),
  looks("setsizeto", "set size to [SIZE] %"),
  looks("changeeffectby", "change [EFFECT] effect by [CHANGE]", { EFFECT }),
  looks("seteffectto", "set [EFFECT] effect to [VALUE]", { EFFECT }),
  looks("cleargraphiceffects", "clear graphic effects"),
  looks("show", "show"),
  looks("hide", "hide"),
  looks("gotofrontback", "go to [FRONT_BACK] layer", { FRONT_BACK: field("front", "back") }),
  looks("goforwardbackwardlayers", "go [FORWARD_BACKWARD] [NUM] layers", {
    FORWARD_BACKWARD: field("forward", "backward"),
    NUM: literal("integer"),
  }),
  looks("costumenumbername", "(costume [NUMBER_NAME])", { NUMBER_NAME }),
  looks("backdropnumbername", "(backdrop [NUMBER_NAME])", { NUMBER_NAME }),
  looks("size", "(size)"),
  sound("play", "start sound [SOUND_MENU]", { SOUND_MENU }),
  sound("playuntildone", "play sound [SOUND_MENU] until done", { SOUND_MENU }),
  sound("stopallsounds", "stop all sounds"),
  sound("setvolumeto", "set volume to [VOLUME] %"),
];

const EVENTS_AND_CONTROL = [
  event("whenflagclicked", "when @greenFlag clicked", {}, "hat"),
  event("whenkeypressed", "when [KEY_OPTION] key pressed", { KEY_OPTION: field(...KEYS) }, "hat"),
  event("whenthisspriteclicked", "when this sprite clicked", {}, "hat"),
  event("whenstageclicked", "when stage clicked", {}, "hat"),
  event(
    "whenbroadcastreceived",
    "when I receive [BROADCAST_OPTION]",
    { BROADCAST_OPTION: { kind: "field", names: "broadcast" } },
    "hat",
  ),
  event("broadcast", "broadcast [BROADCAST_INPUT]", { BROADCAST_INPUT }),
  event("broadcastandwait", "broadcast [BROADCAST_INPUT] and wait", { BROADCAST_INPUT }),
  control("wait", "wait [DURATION] seconds", { DURATION: literal("positive") }),
  control("repeat", "repeat [TIMES]", { TIMES: literal("whole") }),
  control("forever", "forever", {}, "cap"),
  control("if", "if [CONDITION] then", { CONDITION }),
  control("wait_until", "wait until [CONDITION]", { CONDITION }),
  control("repeat_until", "repeat until [CONDITION]", { CONDITION }),
  control("stop", "stop [STOP_OPTION]", {
    STOP_OPTION: field("all", "this script", "other scripts in sprite", "other scripts in stage"),
  }),
  control("start_as_clone", "when I start as a clone", {}, "hat"),
  control("create_clone_of", "create clone of [CLONE_OPTION]", {
    CLONE_OPTION: menu("control_create_clone_of_menu", "sprite", ["myself", "_myself_"]),
  }),
  control("delete_this_clone", "delete this clone", {}, "cap"),
];

const SENSING = [
  sensing("touchingobject", "<touching [TOUCHINGOBJECTMENU]?>", {
    TOUCHINGOBJECTMENU: menu("sensing_touchingobjectmenu", "sprite", MOUSE, ["edge", "_edge_"]),
  }),
  sensing("touchingcolor", "<touching color [COLOR]?>", { COLOR }),
  sensing("distanceto", "(distance to [DISTANCETOMENU])", {
    DISTANCETOMENU: menu("sensing_distancetomenu", "sprite", MOUSE),
  }),
  sensing("askandwait", "ask [QUESTION] and wait", { QUESTION: TEXT }),
  sensing("answer", "(answer)"),
  sensing("keypressed", "<key [KEY_OPTION] pressed?>", {
    KEY_OPTION: { kind: "menu", opcode: "sensing_keyoptions", items: itemsOf(...KEYS) },
  }),
  sensing("mousedown", "<mouse down?>"),
  sensing("mousex", "(mouse x)"),
  sensing("mousey", "(mouse y)"),
  sensing("timer", "(timer)"),
  sensing("resettimer", "reset timer"),
  sensing("of", "([PROPERTY] of [OBJECT])", {
    PROPERTY: {
      kind: "field",
      names: "declared variable",
      items: itemsOf(..."x position,y position,direction,costume #,costume name,size".split(",")),
    },
    OBJECT: menu("sensing_of_object_menu", "sprite", ["Stage", "_stage_"]),
  }),
  sensing("current", "(current [CURRENTMENU])", {
    CURRENTMENU: capitalised("year", "month", "date", "day of week", "hour", "minute", "second"),
  }),
  sensing("dayssince2000", "(days since 2000)"),
  // Of the Translate extension, which every VM has. This block needs no network.
  specMaker("translate")("getViewerLanguage", "(language)"),
];

const OPERATORS = [
  operator("add", "([NUM1] + [NUM2])"),
  operator("subtract", "([NUM1] - [NUM2])"),
  operator("multiply", "([NUM1] * [NUM2])"),
  operator("divide", "([NUM1] / [NUM2])"),
  operator("random", "(pick random [FROM] to [TO])"),
  operator("gt", "<[OPERAND1] > [OPERAND2]>", OPERANDS),
  operator("lt", "<[OPERAND1] < [OPERAND2]>", OPERANDS),
  operator("equals", "<[OPERAND1] = [OPERAND2]>", OPERANDS),
  operator("and", "<[OPERAND1] and [OPERAND2]>", CONDITIONS),
  operator("or", "<[OPERAND1] or [OPERAND2]>", CONDITIONS),
  operator("not", "<not [OPERAND]>", { OPERAND: CONDITION }),
  operator("join", "(join [STRING1] [STRING2])", { STRING1: TEXT, STRING2: TEXT }),
  operator("letter_of", "(letter [LETTER] of [STRING])", {
    LETTER: literal("whole"),
    STRING: TEXT,
  }),
  operator("length", "(length of [STRING])", { STRING: TEXT }),
  operator("contains", "<[STRING1] contains [STRING2]?>", { STRING1: TEXT, STRING2: TEXT }),
  operator("mod", "([NUM1] mod [NUM2])"),
  operator("round", "(round [NUM])"),
  operator("mathop", "([OPERATOR] of [NUM])", {
    OPERATOR: field(
      ..."abs,floor,ceiling,sqrt,sin,cos,tan,asin,acos,atan,ln,log,e ^,10 ^".split(","),
    ),
  }),
];

const DATA = [
  data("setvariableto", "set [VARIABLE] to [VALUE]", { VARIABLE, VALUE: TEXT }),
  data("changevariableby", "change [VARIABLE] by [VALUE]", { VARIABLE }),
  data("showvariable", "show variable [VARIABLE]", { VARIABLE }),
  data("hidevariable", "hide variable [VARIABLE]", { VARIABLE }),
  data("addtolist", "add [ITEM] to [LIST]", { ITEM: TEXT, LIST }),
  data("deleteoflist", "delete [INDEX] of [LIST]", { INDEX, LIST }),
  data("deletealloflist", "delete all of [LIST]", { LIST }),
  data("insertatlist", "insert [ITEM] at [INDEX] of [LIST]", { ITEM: TEXT, INDEX, LIST }),
  data("replaceitemoflist", "replace item [INDEX] of [LIST] with [ITEM]", {
    INDEX,
    LIST,
    ITEM: TEXT,
  }),
  data("itemoflist", "(item [INDEX] of [LIST])", { INDEX, LIST }),
  data("itemnumoflist", "(item # of [ITEM] in [LIST])", { ITEM: TEXT, LIST }),
  data("lengthoflist", "(length of [LIST])", { LIST }),
  data("listcontainsitem", "<[LIST] contains [ITEM]?>", { LIST, ITEM: TEXT }),
  data("showlist", "show list [LIST]", { LIST }),
  data("hidelist", "hide list [LIST]", { LIST }),
];

export const CORE_BLOCKS: readonly BlockSpec[] = [
  ...MOTION,
  ...LOOKS_AND_SOUND,
  ...EVENTS_AND_CONTROL,
  ...SENSING,
  ...OPERATORS,
  ...DATA,
];
