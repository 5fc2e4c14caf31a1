"""The least that Streamlit can do: a toggle, and a component that echoes what it is sent."""

import streamlit as st

ECHO = """
export default function ({ parentElement, data, setStateValue }) {
  const button = parentElement.querySelector("button");
  if (data === Number(button.textContent)) button.dataset.state = "valued";
  button.onpointerup = () => {
    button.dataset.state = "waiting";
    setStateValue("count", ++button.textContent);
  };
}
"""
echo = st.components.v2.component("echo", html="<button class='echo'>0</button>", js=ECHO)


@st.fragment
def round_trip() -> None:
    count = st.session_state.get("echo", {}).get("count") or 0
    echo(key="echo", data=count, on_count_change=lambda: None)


st.text(st.segmented_control("Pressure", ["Under pressure", "Unpressed"]))
round_trip()
