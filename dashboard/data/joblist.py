"""The background jobs, which every tab sees."""

import streamlit as st

from core import jobs
from dashboard.text import plain


def job_list() -> None:
    running = [job.name for job in jobs.listed() if job.state == "running"]
    st.fragment(_follow, run_every=1 if running else None)(running)


def _follow(running: list[str]) -> None:
    listed = jobs.listed()
    if running != [job.name for job in listed if job.state == "running"]:
        # A job has ended, so there may be a new dataset to show.
        st.rerun()
    for job in listed:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            with st.container(gap="xsmall"):
                _describe(job)
            if job.state == "running":
                st.button("Cancel", job.name, on_click=jobs.cancel, args=(job.name,))
            else:
                st.button("Dismiss", f"{job.name}-x", on_click=jobs.dismiss, args=(job.name,))


def _describe(job: jobs.Job) -> None:
    states = {"done": ":green-badge[Done]", "failed": ":red-badge[Failed]"}
    badge = (states | {"cancelled": ":gray-badge[Cancelled]"}).get(job.state, "")
    st.markdown(f"**{plain(job.title)}** {badge}")
    if job.state == "running":
        step, share = job.progress
        st.progress(share, plain(f"{step}. It goes on if you close this tab."))
    elif job.problem:
        st.error(plain(job.problem))
    if skipped := job.skipped:
        with st.expander(f"{len(skipped)} skipped"):
            st.text("\n".join(skipped))
