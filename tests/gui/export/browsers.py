"""Chromium and Firefox, as a student uses them."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

PHONE, LAPTOP = (390, 760), (1366, 768)
QUIET = (
    "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update "
    "disable-sync hide-scrollbars"
)


def found(*names):
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not installed")
    return path


def chromium():
    options = webdriver.ChromeOptions()
    options.enable_bidi = True
    as_root = ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for word in ("headless", *QUIET.split(), *as_root):
        options.add_argument(f"--{word}")
    return webdriver.Chrome(options, webdriver.ChromeService(found("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.enable_bidi, options.binary_location = True, found("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(found("geckodriver")))


class Student:
    def __init__(self, browser, page):
        self.browser, self.page, self.run = browser, page, browser.execute_script

    def opens(self, address="", size=LAPTOP):
        viewport = {"width": size[0], "height": size[1]}
        window = self.browser.current_window_handle
        self.browser.get("about:blank")
        self.browser.browsing_context.set_viewport(context=window, viewport=viewport)
        self.browser.get(f"{self.page.as_uri()}#{address}")

    def sees(self, selector):
        script = (
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        )
        return [each for each in self.run(script, selector) if each.size["height"]]

    @property
    def reads(self):
        return " ".join(self.run("return document.querySelector('main').innerText").split())

    @property
    def place(self):
        self.browser.execute_async_script("setTimeout(arguments[0], 50)")  # for a hashchange
        return self.browser.find_element(By.ID, "place").text

    def clicks(self, selector):
        self.sees(selector)[0].click()

    def types(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def presses_ctrl(self, letter):
        keys = ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(letter)
        keys.key_up(Keys.CONTROL).perform()

    def pastes(self):
        field = self.run("return document.body.appendChild(document.createElement('textarea'))")
        self.run("arguments[0].focus()", field)
        self.presses_ctrl("v")
        return self.run("arguments[0].remove(); return arguments[0].value", field)

    def touches(self, *fingers, times=1):
        """Each finger is the points that it passes."""
        actions = ActionBuilder(self.browser, PointerInput("touch", "finger 0"))
        for number, (first, *rest) in enumerate(fingers):
            name = f"finger {number}"
            finger = actions.add_pointer_input("touch", name) if number else actions.devices[0]
            for _ in range(times):
                finger.create_pointer_move(0, *first)
                finger.create_pointer_down(button=0)
                for point in rest:
                    finger.create_pointer_move(60, *point)
                finger.create_pointer_up(0)
                finger.create_pause(0.05)
        actions.perform()
