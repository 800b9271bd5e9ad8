"""Makes one topic of the posts on standard input. Prints its path, and a member's session."""

import sys

import django


def main():
    from django.contrib.auth.models import AnonymousUser, User
    from django.core.management import call_command
    from django.test import Client
    from machina.apps.forum.models import Forum
    from machina.apps.forum_conversation.models import Post, Topic
    from machina.apps.forum_permission.shortcuts import assign_perm

    call_command("migrate", verbosity=0)
    members = [User.objects.create_user(f"member{number}") for number in range(4)]
    forum = Forum.objects.create(name="Films", type=Forum.FORUM_POST)
    for reader in (*members, AnonymousUser()):
        for permission in ("can_see_forum", "can_read_forum"):
            assign_perm(permission, reader, forum)
    assign_perm("can_reply_to_topics", members[0], forum)
    topic = Topic.objects.create(
        forum=forum, poster=members[0], subject="Film", type=Topic.TOPIC_POST, status=0
    )
    for number, text in enumerate(sys.stdin.read().split("\0")):
        Post.objects.create(topic=topic, poster=members[number % 4], subject="Film", content=text)
    client = Client()
    client.force_login(members[0])
    print(f"/forum/films-{forum.pk}/topic/film-{topic.pk}/", client.cookies["sessionid"].value)


if __name__ == "__main__":
    django.setup()
    main()
