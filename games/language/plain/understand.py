"""Decides what a reply in plain words means: the open question first, then anything else."""

import re
from dataclasses import replace

from games.language.plain import questions as q
from games.language.plain.challenges import challenge_with_held, read_challenge, wants_the_zombies
from games.language.plain.character import read_name
from games.language.plain.choices import choose, is_touched
from games.language.plain.clarity import SHORTEST_PROSE
from games.language.plain.clauses import DOUBTS
from games.language.plain.details import (
    language_asked_for,
    with_new_name,
    with_those_present,
    with_title,
)
from games.language.plain.enacted import with_enacted
from games.language.plain.fiction import (
    OUTSIDE,
    PLAIN_STORY,
    STRONG_STORY,
    VIVID,
    is_doing,
    is_told,
    is_vivid,
)
from games.language.plain.invitations import read_invitation
from games.language.plain.no_move import LONGEST_NOD, read_no_move
from games.language.plain.publicity import publishing_choices, read_publishing
from games.language.plain.reply import Reply
from games.language.plain.requests import BREAKS, REQUESTS, read_request, wants_out
from games.language.plain.rescues import read_rescue, read_sacrifice
from games.language.plain.second_opinion import second_opinion
from games.language.plain.sense import Doubt, Meaning, Sense, Situation, Topic
from games.language.plain.sentences import Gap, verbatim
from games.language.plain.sides import could_show_side, read_side, sealed
from games.language.plain.topics import find_topics
from games.lexicon import either
from games.lexicon.text import join
from games.rules.state import Owed

M = Meaning
# Story comes first, and these moves after it.
AFTER_STORY = {M.DONE, M.CLOSE, M.PUBLIC_YES, M.PUBLIC_NO, M.AWAY, M.PAUSE, M.EXTEND, M.RECAP}
ABOUT_HELD = (Doubt.CHOICE, Doubt.STAKES, Doubt.WHOM, Doubt.CONFIRM, Doubt.LIMIT)
SIDES = (M.ALLY, M.SUPPORT, M.PASS)
# So many characters find a part of the reply again.
OPENING = 20
MOST_SENTENCES = 8
LONGEST_REASON = 6
# The answers to a mail's several questions, as "1." and "2.", or "Re 1:" and "Re 2:".
NUMBERED = re.compile(rf"^[ \t]*(?:[1-4][.)]|{either('re_number')} [1-4][.):])[ \t]+", re.M | re.I)
INLINE = re.compile(r"1[.):]? ([^\d\n]{1,80})\s2[.):]? ([^\d\n]{1,80})")


def understand(text: str, situation: Situation) -> Sense:
    """Returns what a reply without commands means. In doubt, that is a question to ask back."""
    if numbered := _numbered(text, situation):
        return numbered
    reply = take_apart(text, situation)
    sense = by_the_rules(reply)
    if (second := second_opinion(reply, sense)) is not sense:
        sense = _with_story(second, reply)
    language = language_asked_for(reply)
    if language and sense.meaning in (M.UNSURE, M.TALK) and len(reply.sentences) == 1:
        # "Bitte auf Deutsch" leaves nothing to ask about, and nothing for the table.
        sense = reply.sense(M.TALK) if len(text.split()) > LONGEST_NOD else Sense(M.TALK)
    topics = tuple(x for x in find_topics(reply.talk) if x is not Topic.LANGUAGE or not language)
    if wants_the_zombies(reply):
        topics = tuple(dict.fromkeys([Topic.ZOMBIES, *topics]))
    follows = bool(sense.story) and 0 <= text.find(sense.story[:OPENING]) < text.find(
        sense.talk[:OPENING]
    )
    sense = replace(sense, topics=topics, language=language, talk_follows=follows)
    # Where a move was cut off the story's last sentence, the comma goes too.
    sense = with_new_name(replace(sense, story=sense.story.rstrip(",")), reply)
    if Owed.FRAME in situation.asked:
        sense = with_title(with_those_present(sense, reply), reply)
    if reply.limit:
        sense = _with_limit(sense, reply)
    if Owed.SIDE in situation.asked and situation.sealed and sense.meaning is not M.UNSURE:
        return sealed(sense) if sense.meaning in SIDES or could_show_side(reply) else sense
    return sense


def _numbered(text: str, situation: Situation) -> Sense | None:
    """Reads "1." and "2." each as the answer to its own question, if the second is publishing."""
    inline = INLINE.fullmatch(text)
    items = ["", *inline.groups()] if inline else NUMBERED.split(text)
    if not (situation.publishing and len(situation.asked) == 1 and len(items) == 3) or items[0]:
        return None
    first = understand(items[1].strip(" \t\n,;"), replace(situation, publishing=False))
    second = understand(items[2].strip(), replace(situation, asked=()))
    answered = first.meaning in (M.WRITE, M.PASS) and second.meaning in (M.PUBLIC_YES, M.PUBLIC_NO)
    if not answered or first.then or second.story or second.limit:
        return None
    return replace(first, then=second.meaning, name=second.name, talk=join(first.talk, second.talk))


def take_apart(text: str, situation: Situation) -> Reply:
    """Returns the reply, read for what can be said in this situation."""
    # Under a question back, "that was story" is about the held words.
    requests = REQUESTS - {"was_story"} if situation.asking else REQUESTS
    requests |= {"post"} if situation.asking in ABOUT_HELD else set()
    questions = len(situation.asked) + situation.publishing + len(situation.doomed[1:])
    if questions > 1 and NUMBERED.match(text) and len(NUMBERED.findall(text)) > 1:
        text = NUMBERED.sub("\n", text).strip()
    return Reply(text, situation, answers_to(situation), requests)


def _is_about_publishing(situation: Situation) -> bool:
    return situation.publishing or situation.asking is Doubt.PUBLISHING


def answers_to(situation: Situation) -> frozenset[str]:
    """Returns the tags that can answer what was asked."""
    choices = list(q.open_questions(situation).values())
    if _is_about_publishing(situation):
        choices.append(publishing_choices(situation))
    if situation.asking in q.QUESTIONS_BACK:
        choices.append(q.QUESTIONS_BACK[situation.asking])
    tags = frozenset().union(*(each.tags for each in choices))
    return tags | {"drop"} if situation.asking else tags


def by_the_rules(reply: Reply) -> Sense:
    """Returns what the phrases and hints make of a reply."""
    situation = reply.situation
    if settled := _settled(reply):
        return settled
    if situation.can_call_off and "calling_off" in reply.cues and not reply.story:
        return Sense(M.CALL_OFF, talk=verbatim(reply.talk))
    if {"taking_out", "a_part"} <= reply.cues and not reply.story:
        return Sense(M.WAS_TALK, talk=verbatim(reply.talk))
    if Owed.CAST not in situation.asked and wants_out(reply):
        return reply.unsure(Doubt.STOP_OR_LEAVE)
    request = read_request(reply)
    answer = _answer(reply)
    if request and (not answer or _gives_way(answer, request, reply)):
        sense = request
    elif answer and request and request.meaning in AFTER_STORY and not answer.then:
        sense = replace(answer, then=request.meaning, when=request.when)
    else:
        sense = answer or read_no_move(reply)
    return _with_story(sense, reply)


def _gives_way(answer: Sense, request: Sense, reply: Reply) -> bool:
    """ "Away until Monday, carry on without me" is an absence, and not just a pass."""
    if answer.meaning is M.UNSURE:
        return answer.doubt in (Doubt.CHARACTER, Doubt.CHOICE, Doubt.PUBLISHING)
    passes = answer.meaning in (M.PASS, M.DONE) and not reply.stated("pass", "done", "stay_out")
    return passes and request.meaning is not M.BACK


def _settled(reply: Reply) -> Sense | None:
    """Reads the answer to a question that we asked back."""
    situation = reply.situation
    if situation.asking is Doubt.NAME and (name := read_name(reply.text, situation.player)):
        described = len(reply.text.split()) > len(name.split()) + 4
        return Sense(M.NAME, name=name, story=verbatim(reply.story) if described else "")
    if situation.asking not in q.QUESTIONS_BACK:
        # Whatever we asked about held words, they may just insist on them.
        insists = reply.stated("post") or reply.hinted("post")
        if situation.asking and insists and not (reply.story or _answer(reply)):
            return reply.sense(M.POST_HELD)
        dropped = situation.asking and reply.stated("drop") and not _answer(reply)
        return reply.sense(M.DROP_HELD) if dropped else None
    if (
        situation.asking in ABOUT_HELD
        and reply.stated("post")
        and not reply.tags & {"list_it", "yes"}
    ):
        return reply.sense(M.POST_HELD)  # "No, that was my scene, please post it"
    if situation.asking is Doubt.STORY_OR_TALK and (challenge := challenge_with_held(reply)):
        return challenge
    if situation.asking is Doubt.STORY_OR_TALK and _says_both(reply):
        return Sense(M.HELD_IS_BOTH)
    if situation.asking is Doubt.STORY_OR_TALK and (_only_says_story(reply) or _says_why(reply)):
        return Sense(M.POST_HELD)
    posting = situation.move is M.POST_HELD
    choices = q.POST_OR_NOT if posting else q.QUESTIONS_BACK[situation.asking]
    if (
        situation.asking is Doubt.STORY_OR_TALK
        and reply.stated("drop")
        and reply.stated("was_talk")
    ):
        return reply.sense(M.HELD_IS_TALK)  # "Never mind, just chat"
    if situation.asking is Doubt.CONFIRM and situation.move is M.CHALLENGE:
        # "No, not Bo. I challenge Cyd" mends the challenge, and does not take it back.
        mended = reply.stated("challenge") and read_challenge(reply)
        if mended and mended.who:
            return Sense(M.CHALLENGE, who=mended.who, stakes=mended.stakes)
    if meaning := choose(reply, choices):
        if meaning is M.POST_HELD and any(map(is_vivid, reply.story)):
            return reply.unsure(situation.asking)
        return reply.sense(meaning)
    if situation.asking is Doubt.CONFIRM and (again := _answer(reply) or read_request(reply)):
        same = again.meaning is situation.move and again.who == situation.about
        return replace(again, meaning=M.YES) if same else None
    short = sum(len(each.words) for each in reply.sentences) <= LONGEST_NOD
    asks = any(each.is_question for each in reply.clauses)
    nods = reply.stated("no", "yes", "okay", "permit") or (short and not asks)
    nods = nods and not (read_request(reply) or wants_out(reply))
    told = any(is_vivid(x) and (x.is_dialogue or "acting" in x.cues) for x in reply.story)
    told = told or _is_new_story(reply)
    unread = situation.asking is Doubt.STORY_OR_TALK and not (asks or "life" in reply.cues)
    unread = unread and any(each.unknown for each in reply.clauses) and not read_request(reply)
    if not told and (nods or unread or reply.story or is_touched(reply, choices)):
        fresh = _answer(reply) if situation.asked else None
        return fresh or reply.unsure(situation.asking, who=situation.about, move=situation.move)
    return None


def _only_says_story(reply: Reply) -> bool:
    """Whether it is a few words with that one in them, and none against it: "story obv"."""
    if len(reply.clauses) != 1 or reply.story:
        return False
    clause = reply.clauses[0]
    plain = not (clause.negations or clause.is_question or clause.tags - {"post", "filler"})
    return plain and "post" in clause.tags and len(clause.words) < LONGEST_NOD


def _says_why(reply: Reply) -> bool:
    """Whether it says "story", and gives a short reason: "story, it's Bo talking"."""
    if not reply.clauses[1:]:
        return False
    first, *rest = reply.clauses
    if first.said != {"post"} or "reasoning" not in first.sentence.cues:
        return False
    against = any(x.negations or x.is_question or x.said & {"was_talk", "drop"} for x in rest)
    plain = not (against or first.negations or reply.tags & {"but", *DOUBTS})
    return plain and sum(len(each.words) for each in rest) <= LONGEST_REASON


def _says_both(reply: Reply) -> bool:
    """Whether it says that the held words were part story and part talk."""
    cues = frozenset().union(*(each.cues for each in reply.sentences[:2]))
    short = sum(len(each.words) for each in reply.sentences) <= LONGEST_NOD
    return "partly" in cues and ("sorting" in cues or short) and not _is_new_story(reply)


def _is_new_story(reply: Reply) -> bool:
    """Whether it is story and nothing else, and too long to be about the held words."""
    long = sum(len(each.words) for each in reply.story) >= SHORTEST_PROSE
    ours = reply.talk or any(each.cues & OUTSIDE for each in reply.story)
    return long and reply.is_clear and is_told(reply.story) and not ours


def _answer(reply: Reply) -> Sense | None:
    situation = reply.situation
    answer = _answer_to_the_game(reply)
    public = read_publishing(reply) if _is_about_publishing(situation) else None
    if public and answer and M.UNSURE not in (public.meaning, answer.meaning):
        if len(reply.clauses) < 2:
            return reply.unsure(Doubt.PUBLISHING)  # one clause makes no two moves
        return replace(answer, then=public.meaning, name=public.name)
    if public and answer and answer.meaning is M.PASS:
        return replace(public, then=M.PASS)
    if public and public.meaning is M.UNSURE and _passes_the_credits(reply):
        return replace(public, then=M.PASS)
    return public or answer


def _passes_the_credits(reply: Reply) -> bool:
    """Whether it adds nothing, apart from its sentences on publishing and their conditions."""
    situation = reply.situation
    if Owed.CREDITS not in situation.asked or reply.story:
        return False
    alone = [take_apart(each.text, situation) for each in reply.talk[:MOST_SENTENCES]]
    rest = [each.text for each in alone if not read_publishing(each)]
    if not rest or len(rest) == len(alone) or reply.talk[MOST_SENTENCES:]:
        return False
    answer = _answer_to_the_game(take_apart(" ".join(rest), situation))
    return bool(answer and answer.meaning is M.PASS and not answer.story)


def _answer_to_the_game(reply: Reply) -> Sense | None:
    readers = {Owed.SIDE: read_side, Owed.RESCUE: read_rescue, Owed.CAST: read_invitation}
    asked = q.open_questions(reply.situation)
    if (
        not reply.situation.is_closed
        and Owed.CAST not in asked
        and (challenge := read_challenge(reply))
    ):
        return challenge
    for owed, choices in asked.items():
        if owed in readers:
            if sense := readers[owed](reply):
                return sense
        elif meaning := choose(reply, choices):
            stays_open = meaning is M.CLOSE and reply.stated("keep_open")
            return None if stays_open else reply.sense(meaning)
    return None if Owed.RESCUE in asked or Owed.CAST in asked else read_sacrifice(reply)


def _with_story(sense: Sense, reply: Reply) -> Sense:
    """Settles what becomes of story that stands beside a move."""
    closed, writing = reply.situation.is_closed, reply.situation.wants_writing
    if closed and sense.meaning is not M.TALK and (enacted := with_enacted(sense, reply)):
        return enacted
    if sense.meaning is M.CHALLENGE and Owed.FRAME in reply.situation.asked and not sense.story:
        return reply.unsure(Doubt.STORY_OR_TALK, story=verbatim(reply.sentences), talk="")
    unsorted = not (closed or sense.story or reply.is_clear) and sense.meaning in BREAKS.values()
    if unsorted and any(map(is_doing, reply.talk)):
        return reply.unsure(Doubt.STORY_OR_TALK, story=verbatim(reply.sentences), talk="")
    if not sense.story or sense.meaning in (M.WRITE, M.UNSURE, M.TALK):
        return sense
    if sense.meaning is M.CHALLENGE:
        *before, last = reply.story or reply.sentences
        # Where the story ends on what the character wants, that is what is at stake.
        if before and not sense.stakes and reply.story and "reasoning" in last.cues:
            sense = replace(sense, story=verbatim(before), stakes=last.text)
        return replace(sense, meaning=M.WRITE, then=M.CHALLENGE) if writing else sense
    # "Cut. An hour later…" goes on with the story.
    cuts_to = any(each.sentence.start < reply.story[0].start for each in reply.stated("close"))
    can_post = closed or writing or reply.situation.can_tell
    if not (can_post and (cuts_to or _is_story_beside(sense, reply))):
        return replace(sense, story="", talk=verbatim(reply.sentences))
    if not closed and (cuts_to or not reply.is_clear):
        whole = reply.unsure(Doubt.STORY_OR_TALK, story=verbatim(reply.sentences), talk="")
        return whole if cuts_to else reply.story_or_talk()
    if sense.meaning is M.PASS and not closed:
        return reply.unsure(Doubt.CHOICE)
    if sense.meaning is M.BACK:
        return reply.unsure(Doubt.CHOICE) if closed else reply.sense(M.WRITE)
    after = sense.meaning in AFTER_STORY or (sense.meaning is M.PASS and writing)
    if after and (writing or not closed) and not sense.then:
        return replace(sense, meaning=M.WRITE, then=sense.meaning)
    return sense


def _is_story_beside(sense: Sense, reply: Reply) -> bool:
    """Whether the words beside a move are story. Often they are just the reason for it."""
    if is_told(reply.story):
        return True
    if sense.meaning in BREAKS.values():
        return False
    weight = sum(reply.weights[each] for each in reply.story)
    if reply.is_clear and weight >= (PLAIN_STORY if reply.story[1:] else STRONG_STORY):
        return True
    bar = VIVID if reply.situation.wants_writing else PLAIN_STORY
    if any(reply.weights[x] >= bar and not x.cues & {"reasoning", "wishing"} for x in reply.story):
        return True
    firsts = [reply.story[0], *reply.talk[:1]]
    apart = all(each.gap is Gap.PARAGRAPH for each in firsts)
    reasons = all(each.cues & {"reasoning", "wishing", "address"} for each in reply.story)
    # Whoever ends their turn has most likely just written for it.
    ends = sense.meaning in (M.DONE, M.CLOSE) and firsts[0].start <= firsts[-1].start
    shows = any(each.cues & {"world", "deed"} for each in reply.story)
    return ends or (not reasons and (apart or shows))


def _with_limit(sense: Sense, reply: Reply) -> Sense:
    """Keeps all talk around a limit private. Only story and a sure move go ahead beside one."""
    private = verbatim(sorted(reply.private + reply.talk, key=lambda each: each.start))
    if sense.meaning in (M.TALK, M.UNSURE, M.CONSENT) or not reply.is_clear:
        story, doubtful = verbatim(reply.story), reply.hides_story
        sense = Sense(M.UNSURE, doubt=Doubt.LIMIT, story=story, limit_may_be_story=doubtful)
    return replace(sense, talk="", limit=reply.limit, private=join(private, sense.private))
