"""One player's profile, alone or beside up to three others."""

import pandas as pd
import streamlit as st

import core
from core import moments, scouting
from core.analysis.profiles import Profile, everyone, fit_in_words
from core.figures import charts
from core.figures.marks import ZONE_KEY
from dashboard import access, widgets
from dashboard.text import plain

FIGURES = ["player", "team", "rating", "rating_low", "rating_high", "dv", "actions"]


def report(profile: Profile) -> bytes:
    from core.reports import player_report

    return player_report(profile)


def shortlisting(profile: Profile) -> None:
    listed = scouting.shortlist().get(profile.player_id)
    with st.form(f"shortlist-{profile.player_id}", border=False):
        note = st.text_area("Your note", listed.note if listed else "", max_chars=2000)
        if st.form_submit_button("Save to the shortlist", type="primary"):
            scouting.set_listed(
                profile.player_id, scouting.Listed(profile.name, profile.summary["team"], note)
            )
            listed = scouting.shortlist()[profile.player_id]
    if listed:
        st.caption("On your shortlist.")


def decision_list(profile: Profile, *, best: bool) -> None:
    st.subheader("Best decisions" if best else "Worst decisions", anchor=False)
    for row in profile.decisions(best=best).itertuples():
        if dataset := moments.holder_of(row.match_id, st.session_state["chosen"]):
            place = {"dataset": dataset, "match": str(row.match_id), "moment": row.event_id}
            st.page_link(
                "views/board.py",
                label=plain(row.text),
                icon=":material/sports_soccer:",
                query_params=place,
            )
        else:
            st.markdown(plain(row.text))


results = widgets.pick_results(several=True)
table = everyone(results)
names = {
    str(number): f"{name} · {team}"
    for number, name, team in zip(table.index, table["player"], table["team"], strict=True)
}
asked = st.query_params.get("player", st.session_state.get("last_player", next(iter(names))))
with st.sidebar:
    widgets.choose("Player", names, asked, lambda number: st.query_params.update(player=number))
    if asked not in names:
        st.info(plain(f"That player has no valued action in {results.title}. Choose another."))
        st.stop()
    st.session_state["last_player"] = asked
    others = st.multiselect(
        "Compare with",
        list(names),
        format_func=names.__getitem__,
        max_selections=3,
        key="versus",
        bind="query-params",
    )
    profiles = [Profile(results, int(number)) for number in dict.fromkeys([asked, *others])]
    profile = profiles[0]
    if not access.current.read_only:
        shortlisting(profile)

widgets.heading(profile.finding, profile.sample)
with st.container(horizontal=True, gap="xsmall"):
    widgets.picture_downloads(profile.name, lambda: core.radar_slide(profiles))
    widgets.download(profile.name, "pdf", lambda: report(profile), "PDF report")

left, right = st.columns(2, gap="medium")
with left:
    st.subheader(
        "Against his position",
        anchor=False,
        help="Percentiles of adjusted DV. The middle ring is average.",
    )
    st.plotly_chart(charts.radar_chart(profiles), config=widgets.STILL)
with right:
    st.subheader("Over all actions", anchor=False)
    widgets.table(
        pd.DataFrame([each.summary for each in profiles]),
        [name for name in FIGURES if name != "team"],
    )
    widgets.table(profile.by("type"), ["type", "actions", "dv", "dv_adjusted"])
st.caption(plain(results.notice))

left, right = st.columns(2, gap="medium")
with left:
    st.subheader("Adjusted DV by zone", anchor=False, help=ZONE_KEY)
    st.plotly_chart(charts.zone_chart(profile.zone_map(), 290), config=widgets.STILL)
    decision_list(profile, best=True)
with right:
    st.subheader("Match by match", anchor=False)
    st.plotly_chart(charts.match_chart(profile.match_by_match()), config=widgets.STILL, height=290)
    decision_list(profile, best=False)
st.caption(
    "By adjusted DV, without shots. A decision opens on the board once you have scored its match."
)

left, right = st.columns(2, gap="medium")
with left:
    st.subheader("Against his teammates", anchor=False)
    squad = profile.teammates()
    st.plotly_chart(
        charts.ratings_chart(squad, squad["player_id"] == profile.player_id), config=widgets.STILL
    )
with right:
    st.subheader(
        "Similar players",
        anchor=False,
        help="In the same position, with like strengths and habits.",
    )
    widgets.player_table(
        profile.similar(), ["player", "team", "rating", "actions"], key=f"similar-{asked}"
    )
    st.subheader("Would he fit?", anchor=False)
    if team := st.selectbox(
        "A team's weak zones", results.teams, None, key="fit", bind="query-params"
    ):
        fit = profile.fit(team)
        st.markdown(plain(fit_in_words(profile.name, team, fit)))
        widgets.table(fit, ["zone", "difference", "actions", "rating"])
